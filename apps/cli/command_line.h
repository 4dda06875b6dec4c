// Parses the command line with CLI11, runs the command, and explains mistakes in its words.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>

namespace woodgrain::cli {

enum class ExitStatus { success = 0, failure = 1, wrong_usage = 2 };

// Options that parse but make no sense together.
class UsageError : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct RunOptions;
class DebugWindow;
// Only woodgrain-window links SDL2, so the two programs differ in these alone: what `run` does without --frames, and
// how `dap` shows its game.
using WindowPlayer = std::function<ExitStatus(const RunOptions&)>;
using DebugWindowOpener = std::function<std::unique_ptr<DebugWindow>()>;

// All of main(). Reports whatever is thrown.
ExitStatus run_command_line(int argc, char** argv, const WindowPlayer& play_in_window,
                            const DebugWindowOpener& open_debug_window);

}  // namespace woodgrain::cli
