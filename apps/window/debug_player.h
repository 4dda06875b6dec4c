// Shows a game that is being debugged, and lets it be played.
#pragma once

#include <memory>

#include "apps/cli/debug_window.h"

namespace woodgrain::cli {

// Throws InputError if there is no display.
std::unique_ptr<DebugWindow> open_debug_window();

}  // namespace woodgrain::cli
