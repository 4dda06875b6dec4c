#include "cli/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "cli/terminal.h"
#include "support/text.h"

namespace woodgrain::cli {

namespace {

// CLI11 would read 010 as octal, and let -1 wrap round.
std::string make_plain_decimal(std::string& text) {
    std::uint64_t number = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (problem != std::errc() || end != text.data() + text.size()) {
        return fmt::format("`{}` is not a whole number from 0 to 2^64 - 1", text);
    }
    text = std::to_string(number);
    return {};
}

Option number_option(CLI::Option* option) {
    return Option(option->transform(CLI::Validator(make_plain_decimal, ""))->type_name("N"));
}

Diagnostic unknown_command(const CLI::App& app, const std::string& word) {
    std::vector<std::string_view> names;
    for (const CLI::App* command : app.get_subcommands({})) names.emplace_back(command->get_name());
    std::string hint = did_you_mean(nearest_word(word, names));
    if (hint.empty()) hint = fmt::format("the commands are {}", fmt::join(names, ", "));
    return {.message = fmt::format("there is no command `{}`", word), .hint = hint};
}

}  // namespace

Option& Option::required() {
    option_->required();
    return *this;
}

Option& Option::placeholder(const std::string& name) {
    option_->type_name(name);
    return *this;
}

Option& Option::one_of(const std::vector<std::string>& choices) {
    option_->transform(CLI::IsMember(choices, CLI::ignore_case).description(""));
    option_->type_name(fmt::format("{}", fmt::join(choices, "|")));
    return *this;
}

Option& Option::range(std::uint64_t least, std::uint64_t most) {
    option_->check(CLI::Range(least, most).description(""));
    return *this;
}

Option& Option::comma_separated() {
    option_->delimiter(',');
    return *this;
}

Option& Option::value_optional() {
    option_->expected(0, 1);
    return *this;
}

Option& Option::last_one_counts() {
    option_->take_last();
    return *this;
}

Option Command::option(const std::string& names, std::string& target, const std::string& help) {
    return Option(app_->add_option(names, target, help));
}

Option Command::option(const std::string& names, std::vector<std::string>& target, const std::string& help) {
    return Option(app_->add_option(names, target, help)->allow_extra_args(!names.starts_with('-')));
}

Option Command::option(const std::string& names, std::optional<std::uint64_t>& target, const std::string& help) {
    return number_option(app_->add_option_function<std::uint64_t>(
        names, [&target](std::uint64_t n) { target = n; }, help));
}

Option Command::option(const std::string& names, std::vector<std::uint64_t>& target, const std::string& help) {
    return number_option(app_->add_option(names, target, help)->allow_extra_args(false));
}

void Command::flag(const std::string& names, bool& target, const std::string& help) {
    app_->add_flag(names, target, help);
}

void Command::footer(const std::string& text) { app_->footer(text); }

void Command::action(std::function<ExitStatus()> run) {
    app_->callback([status = status_, run = std::move(run)] { *status = run(); });
}

CommandLine::CommandLine()
    : app_(
          std::make_unique<CLI::App>("Builds, runs and tests Atari 2600 games written in batari Basic.", "woodgrain")) {
    app_->set_version_flag("--version", "woodgrain " WOODGRAIN_VERSION);
    app_->require_subcommand(0, 1);
    app_->footer(R"(To begin:
  woodgrain new hop                            a small game, with its art and a test
  woodgrain run hop/hop.bas --watch            play it, rebuilding on every save
  woodgrain test hop                           run its tests
  woodgrain build hop/hop.bas                  make hop/hop.bin

`woodgrain SUBCOMMAND --help` lists a subcommand's options.)");
}

CommandLine::~CommandLine() = default;

Command CommandLine::add(const std::string& name, const std::string& description) {
    return {app_->add_subcommand(name, description), &status_};
}

ExitStatus CommandLine::run(const std::vector<std::string>& arguments) {
    const auto wrong_usage = [](const char* message) {
        report({.message = message, .hint = "add --help to see the options"});
        return ExitStatus::wrong_usage;
    };
    try {
        // CLI11 takes them last first, without the program's name.
        app_->parse(std::vector<std::string>(arguments.rbegin(), arguments.rend() - (arguments.empty() ? 0 : 1)));
        if (!app_->get_subcommands().empty()) return status_;
        std::cerr << app_->help();
        return ExitStatus::wrong_usage;
    } catch (const CLI::Success& request) {
        app_->exit(request);
        return ExitStatus::success;
    } catch (const CLI::ParseError& error) {
        if (app_->get_subcommands().empty() && arguments.size() > 1 && !arguments[1].starts_with('-')) {
            report(unknown_command(*app_, arguments[1]));
            return ExitStatus::wrong_usage;
        }
        return wrong_usage(error.what());
    } catch (const UsageError& error) {
        return wrong_usage(error.what());
    } catch (const InputError& error) {
        report(error.diagnostic());
        return ExitStatus::failure;
    }
}

}  // namespace woodgrain::cli
