// Makes the way to a bug short enough to read, by trying to do without each part of it.
#pragma once

#include <functional>

#include "tools/explore/referee.h"

namespace woodgrain::tools {

struct Finding {
    Bug bug;
    Route route;  // ends with the bug's frame
};

// `start` is where the route's moves begin. It stops once the referee has spent `last_frame` frames in all, and calls
// `on_progress` after each try.
Finding shrink(Finding finding, const emu::SavedState& start, Referee& referee, FrameNumber last_frame,
               const std::function<void()>& on_progress);

}  // namespace woodgrain::tools
