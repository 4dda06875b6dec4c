#include "apps/cli/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "apps/cli/paths.h"
#include "apps/cli/terminal.h"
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

std::string make_one_of(std::string& text, const std::vector<std::string>& choices) {
    const auto is_chosen = [&](const std::string& choice) { return equals_ignoring_case(choice, text); };
    const auto chosen = std::ranges::find_if(choices, is_chosen);
    if (chosen == choices.end()) return fmt::format("`{}` is not one of {}", text, fmt::join(choices, ", "));
    text = *chosen;
    return {};
}

Diagnostic unknown_command(const CLI::App& app, const std::string& word) {
    std::vector<std::string_view> names;
    for (const CLI::App* command : app.get_subcommands({})) names.emplace_back(command->get_name());
    std::string hint = did_you_mean(nearest_word(word, names));
    if (has_extension(word, ".bas")) hint = fmt::format("try `woodgrain run {0}` or `woodgrain build {0}`", word);
    if (hint.empty()) hint = fmt::format("the commands are {}", fmt::join(names, ", "));
    return {.message = fmt::format("there is no command `{}`", word), .hint = hint};
}

std::string help_hint(const CLI::App& command) {
    const std::string name = command.get_parent() == nullptr ? "" : " " + command.get_name();
    return fmt::format("`woodgrain{} --help` lists the options", name);
}

Diagnostic unknown_option(const CLI::App& command, const std::string& word) {
    std::vector<std::string> names;
    for (const CLI::Option* option : command.get_options()) {
        for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
    }
    const std::string typed = word.substr(0, word.find('='));
    const std::string nearest = nearest_word(typed, std::vector<std::string_view>(names.begin(), names.end()));
    return {.message = fmt::format("`{}` has no option `{}`", command.get_name(), typed),
            .hint = nearest.empty() ? help_hint(command) : did_you_mean(nearest)};
}

const CLI::App& chosen_command(const CLI::App& app) {
    return app.get_subcommands().empty() ? app : *app.get_subcommands().front();
}

// A word that was not understood comes first, as it is often why something else seems to be missing.
Diagnostic describe_mistake(const CLI::App& app, const CLI::ParseError& error) {
    const CLI::App& command = chosen_command(app);
    std::vector<std::string> strays = app.remaining(true);
    std::erase(strays, "--");
    const auto option = std::ranges::find_if(strays, [](const std::string& word) { return word.starts_with('-'); });
    if (&command == &app && option != strays.begin()) return unknown_command(app, strays.front());
    if (option != strays.end()) return unknown_option(command, *option);

    std::string message = error.what();
    if (!strays.empty()) {
        message = fmt::format("`{}` is one argument too many", strays.front());
    } else if (dynamic_cast<const CLI::ArgumentMismatch*>(&error) != nullptr) {
        message = message.substr(0, message.find(':')) +
                  (message.ends_with("missing") ? " needs a value" : " can be given only once");
    }
    return {.message = message, .hint = help_hint(command)};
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
    option_->transform(CLI::Validator([choices](std::string& text) { return make_one_of(text, choices); }, ""));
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

Option Command::argument(const std::string& name, std::string& target, const std::string& help) {
    return Option(app_->add_option(name, target, help)->type_name(""));
}

void Command::arguments(const std::string& name, std::vector<std::string>& target, const std::string& help) {
    app_->add_option(name, target, help)->type_name("");
}

Option Command::option(const std::string& names, std::string& target, const std::string& help) {
    return Option(app_->add_option(names, target, help));
}

Option Command::option(const std::string& names, std::vector<std::string>& target, const std::string& help) {
    return Option(app_->add_option(names, target, help)->allow_extra_args(false));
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
    app_->set_version_flag("-v,--version", "woodgrain " WOODGRAIN_VERSION);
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
    return {app_->add_subcommand(name, description)->footer(""), &status_};
}

ExitStatus CommandLine::run(std::vector<std::string> arguments) {
    // CLI11 takes them last first, without the program's name.
    std::ranges::reverse(arguments);
    if (!arguments.empty()) arguments.pop_back();
    if (!arguments.empty() && arguments.back() == "help") {
        arguments.pop_back();
        arguments.insert(arguments.begin(), "--help");
    }
    try {
        app_->parse(std::move(arguments));
        if (!app_->get_subcommands().empty()) return status_;
        std::cerr << app_->help();
        return ExitStatus::wrong_usage;
    } catch (const CLI::Success& request) {
        app_->exit(request);
        return ExitStatus::success;
    } catch (const CLI::ParseError& error) {
        report(describe_mistake(*app_, error));
        return ExitStatus::wrong_usage;
    } catch (const UsageError& error) {
        report({.message = error.what(), .hint = help_hint(chosen_command(*app_))});
        return ExitStatus::wrong_usage;
    } catch (const InputError& error) {
        report(error.diagnostic());
        return ExitStatus::failure;
    }
}

}  // namespace woodgrain::cli
