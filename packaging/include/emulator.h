// The Atari 2600 emulator. Link to woodgrain::emulator.
//
//     using namespace woodgrain;
//     emu::Console console(as_bytes(read_file("game.bin")));
//     console.set_controls({.switches = {.reset = true}});
//     console.run_frame();
//     show(console.pixels());
//
// A ROM that cannot be used throws InputError; a jam, or ten seconds with no frame, throws emu::EmulationError.
// Consoles share nothing, and may run on several threads.
#pragma once

#include "emu/console/console.h"  // Console, Controls, SavedState
#include "support/diagnostics.h"  // InputError
#include "support/disk.h"         // read_file(), as_bytes()
