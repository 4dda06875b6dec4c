#include "apps/cli/command_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "apps/cli/commands.h"
#include "apps/cli/platform.h"
#include "apps/cli/terminal.h"
#include "support/file_reader.h"
#include "support/text.h"

namespace woodgrain::cli {
namespace {

constexpr const char* first_steps = R"(To begin:
  woodgrain new hop                            a small game, with its art and a test
  woodgrain run hop/hop.bas --watch            play it, rebuilding on every save
  woodgrain test hop                           run its tests
  woodgrain build hop/hop.bas                  make hop/hop.bin

`woodgrain SUBCOMMAND --help` lists a subcommand's options.)";

using Actions = std::map<std::string, Action>;

Actions add_commands(CLI::App& app, const WindowPlayer& play_in_window, const DebugWindowOpener& open_debug_window) {
    Actions actions;
    const auto add = [&](const char* name, const auto& define) { actions[name] = define(*app.add_subcommand(name)); };
    add("new", define_new);
    add("build", define_build);
    add("asm", define_asm);
    add("run", [&](CLI::App& command) { return define_run(command, play_in_window); });
    add("test", define_test);
    add("explore", define_explore);
    add("profile", define_profile);
    add("preview", define_preview);
    add("palette", define_palette);
    add("dap", [&](CLI::App& command) { return define_dap(command, open_debug_window); });
    return actions;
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

ExitStatus parse_and_run(std::vector<std::string> arguments, const WindowPlayer& play_in_window,
                         const DebugWindowOpener& open_debug_window) {
    CLI::App app("Builds, runs and tests Atari 2600 games written in batari Basic.", "woodgrain");
    app.set_version_flag("-v,--version", "woodgrain " WOODGRAIN_VERSION);
    app.require_subcommand(0, 1);
    const Actions actions = add_commands(app, play_in_window, open_debug_window);
    app.footer(first_steps);  // last, or the subcommands would inherit it

    // CLI11 takes them last first, without the program's name.
    std::ranges::reverse(arguments);
    if (!arguments.empty()) arguments.pop_back();
    if (!arguments.empty() && arguments.back() == "help") {
        arguments.pop_back();
        arguments.insert(arguments.begin(), "--help");
    }
    try {
        app.parse(std::move(arguments));
        if (!app.get_subcommands().empty()) return actions.at(chosen_command(app).get_name())();
        print_text(app.help(), stderr);
        return ExitStatus::wrong_usage;
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitStatus::success;
    } catch (const CLI::ParseError& error) {
        report(describe_mistake(app, error));
        return ExitStatus::wrong_usage;
    } catch (const UsageError& error) {
        report({.message = error.what(), .hint = help_hint(chosen_command(app))});
        return ExitStatus::wrong_usage;
    }
}

}  // namespace

ExitStatus run_command_line(int argc, char** argv, const WindowPlayer& play_in_window,
                            const DebugWindowOpener& open_debug_window) {
    try {
        const ExitStatus status = parse_and_run(start_up(argc, argv), play_in_window, open_debug_window);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
        report({.message = "cannot write to standard output"});
    } catch (const InputError& error) {
        report(error.diagnostic());
    } catch (const std::exception& error) {
        report({.message = std::string("internal error: ") + error.what()});
    }
    return ExitStatus::failure;
}

}  // namespace woodgrain::cli
