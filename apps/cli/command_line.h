// Parses the command line with CLI11, runs the command, and explains mistakes in its words.
#pragma once

#include <functional>
#include <stdexcept>

namespace woodgrain::cli {

enum class ExitStatus { success = 0, failure = 1, wrong_usage = 2 };

// Options that parse but make no sense together.
class UsageError : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct RunOptions;
// What `run` does without --frames. Only woodgrain-window links SDL2, so the two programs differ in this alone.
using WindowPlayer = std::function<ExitStatus(const RunOptions&)>;

// All of main(). Reports whatever is thrown.
ExitStatus run_command_line(int argc, char** argv, const WindowPlayer& play_in_window);

}  // namespace woodgrain::cli
