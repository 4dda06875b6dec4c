#include "cli/command_line.h"

#include <CLI/CLI.hpp>

#include "cli/terminal.h"

namespace woodgrain::cli {

Option& Option::required() {
    option_->required();
    return *this;
}

Option& Option::placeholder(const std::string& name) {
    option_->type_name(name);
    return *this;
}

Option& Option::one_of(const std::vector<std::string>& choices) {
    option_->transform(CLI::IsMember(choices, CLI::ignore_case))->type_name("");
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
    return Option(app_->add_option_function<std::uint64_t>(
                          names, [&target](std::uint64_t n) { target = n; }, help)
                      ->type_name("N"));
}

Option Command::option(const std::string& names, std::vector<std::uint64_t>& target, const std::string& help) {
    return Option(app_->add_option(names, target, help)->allow_extra_args(false)->type_name("N"));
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
        return wrong_usage(error.what());
    } catch (const UsageError& error) {
        return wrong_usage(error.what());
    } catch (const InputError& error) {
        report(error.diagnostic());
        return ExitStatus::failure;
    }
}

}  // namespace woodgrain::cli
