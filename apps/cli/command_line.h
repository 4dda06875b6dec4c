// The little of CLI11 that the subcommands use. Only command_line.cpp includes that library, which is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace woodgrain::cli {

enum class ExitStatus { success = 0, failure = 1, wrong_usage = 2 };

// Options that parse but make no sense together.
class UsageError : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Option {
public:
    explicit Option(CLI::Option* option) : option_(option) {}

    Option& required();
    Option& placeholder(const std::string& name);  // shown in --help, such as FILE
    Option& one_of(const std::vector<std::string>& choices);
    Option& range(std::uint64_t least, std::uint64_t most);
    Option& comma_separated();
    Option& value_optional();
    Option& last_one_counts();

private:
    CLI::Option* option_;
};

// An option's names are as in "-o,--output", and an argument's is what --help shows. Targets must outlive the action.
class Command {
public:
    Command(CLI::App* app, ExitStatus* status) : app_(app), status_(status) {}

    Option argument(const std::string& name, std::string& target, const std::string& help);
    void arguments(const std::string& name, std::vector<std::string>& target, const std::string& help);
    Option option(const std::string& names, std::string& target, const std::string& help);
    Option option(const std::string& names, std::vector<std::string>& target, const std::string& help);
    Option option(const std::string& names, std::optional<std::uint64_t>& target, const std::string& help);
    Option option(const std::string& names, std::vector<std::uint64_t>& target, const std::string& help);
    void flag(const std::string& names, bool& target, const std::string& help);
    void footer(const std::string& text);
    void action(std::function<ExitStatus()> run);

private:
    CLI::App* app_;
    ExitStatus* status_;
};

class CommandLine {
public:
    CommandLine();
    ~CommandLine();

    Command add(const std::string& name, const std::string& description);
    // The arguments start with the program's name. Runs the chosen subcommand, and reports any InputError or UsageError
    // that it throws.
    ExitStatus run(std::vector<std::string> arguments);

private:
    std::unique_ptr<CLI::App> app_;
    ExitStatus status_ = ExitStatus::success;
};

}  // namespace woodgrain::cli
