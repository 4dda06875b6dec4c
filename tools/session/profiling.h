// Plays a game under the frame meter.
#pragma once

#include <optional>
#include <string>

#include "tools/profile/profile.h"
#include "tools/session/play.h"

namespace woodgrain::tools {

struct ProfiledPlay {
    Profile profile;                  // refers to the play's code map
    std::optional<Diagnostic> crash;  // that cut the run short; the frames before it are still worth reporting
};

// Throws InputError if the game is a ROM, or if no frame could be measured.
ProfiledPlay profile_play(const Play& play, FrameNumber first, FrameNumber last, const FrameCallback& on_frame);

// Why a frame ran long, in lines of text; none for a ROM.
std::string explain_frame(const Play& play, FrameNumber frame);

}  // namespace woodgrain::tools
