// One function for each subcommand, defined in the file of its name. Each declares its options on `command`.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "apps/cli/command_line.h"

namespace woodgrain::cli {

// Runs a subcommand, once its options are parsed.
using Action = std::function<ExitStatus()>;

Action define_asm(CLI::App& command);
Action define_build(CLI::App& command);
Action define_dap(CLI::App& command, const DebugWindowOpener& open_window);
Action define_explore(CLI::App& command);
Action define_new(CLI::App& command);
Action define_palette(CLI::App& command);
Action define_preview(CLI::App& command);
Action define_profile(CLI::App& command);
Action define_run(CLI::App& command, const WindowPlayer& play_in_window);
Action define_test(CLI::App& command);

}  // namespace woodgrain::cli
