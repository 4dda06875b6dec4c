// A game together with how to play it: the console's settings and a script of inputs. `run` and `profile` take these
// from their options, `test` from a .wgtest file, and any of them may mix the two.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "apps/cli/command_line.h"
#include "apps/cli/game.h"
#include "tools/input/input_script.h"
#include "tools/regress/test_file.h"

namespace woodgrain::cli {

struct PlayOptions {
    GameSource game;  // may be a .wgtest file, which stands for its game and its input
    std::string input;
    std::string tv;
    std::string cartridge;
    std::optional<std::uint64_t> seed;
};

void add_play_options(Command& command, PlayOptions& options, const std::string& game_help);

struct Play {
    Game game;
    emu::ConsoleOptions console;
    tools::InputScript script;
    std::optional<tools::FrameNumber> test_frames;  // how long the test runs, if the input is one

    emu::Console power_on() const { return cli::power_on(game, console); }
    Diagnostic describe_crash(const emu::EmulationError& error, tools::FrameNumber frame) const {
        return cli::describe_crash(game, error, frame, script.controls_at(frame));
    }
    // Runs a frame. A crash is thrown as InputError.
    void run_frame(emu::Console& running) const;
};

// These give nothing if there were errors.
std::optional<Play> prepare_play(const PlayOptions& options, LoadLog& log);
std::optional<Play> prepare_test_play(const tools::TestFile& test, PlayOptions overrides, LoadLog& log);

}  // namespace woodgrain::cli
