// Plays a game in a window until it is closed.
//
// Nothing is recorded on the way but the controls. Tests, clips and sound are made afterwards by playing those again,
// so they cost the player no frames, and hold nothing that was rewound.
#pragma once

#include "apps/cli/command_line.h"
#include "apps/cli/running.h"

namespace woodgrain::cli {

// Ctrl+C, or closing the terminal, is one more way to quit, so what was played is still saved.
ExitStatus play_in_window(const RunOptions& options);

}  // namespace woodgrain::cli
