// A game together with how to play it: the console's settings and a script of inputs. The same play always gives the
// same frames, so whatever needs another look at one, such as a clip or a profile, runs it again from power-on.
#pragma once

#include <functional>
#include <optional>

#include "tools/input/input_script.h"
#include "tools/regress/schedule.h"
#include "tools/session/game.h"

namespace woodgrain::tools {

struct Play {
    Game game;
    emu::ConsoleOptions console;
    InputScript script;
    std::optional<FrameNumber> test_frames;  // how long the test runs, if the input is one
    Schedule schedule;                       // and where its waits end

    // Fills the ports that are still open with what a player would bring: a SaveKey or driving controllers, if the
    // game uses them.
    void plug_in_for_player();
    // Throws InputError.
    emu::Console power_on(bool with_sound = false) const;
    // Runs the console's next frame. A crash is thrown as InputError.
    void run_frame(emu::Console& running) const;
    Diagnostic describe_crash(const emu::EmulationError& error, FrameNumber frame) const;
};

// Called as each frame of a long run ends.
using FrameCallback = std::function<void(const emu::Console&)>;

// How long a TV would show the console's last frame.
double seconds_of_frame(const emu::Console& console);

}  // namespace woodgrain::tools
