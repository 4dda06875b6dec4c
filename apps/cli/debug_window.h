// The window in which `dap` shows its game. apps/window makes it.
#pragma once

#include <chrono>

#include "tools/dap/debug_adapter.h"

namespace woodgrain::cli {

class DebugWindow {
public:
    virtual ~DebugWindow() = default;

    // Obeys the keys, runs the game for as long as is due, and shows it. Gives the time to do so again.
    virtual std::chrono::steady_clock::time_point serve(tools::DebugAdapter& adapter) = 0;
};

}  // namespace woodgrain::cli
