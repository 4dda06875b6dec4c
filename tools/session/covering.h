// Finds the lines that a play runs.
#pragma once

#include <optional>

#include "tools/profile/coverage.h"
#include "tools/session/play.h"

namespace woodgrain::tools {

struct CoveredPlay {
    Coverage coverage;
    bool is_exact = false;  // or else the lines that the optimiser merged or removed are inferred
};

// `whole` is the game built with its lines kept whole, if that could be done. Its lines are counted in place of the
// play's own, provided that it shows the same pictures. A crash ends the play.
CoveredPlay cover_play(const Play& play, const std::optional<Game>& whole, FrameNumber frames);

}  // namespace woodgrain::tools
