// Turns a TIATracker song into the frames that TIATracker's own player would give.
#pragma once

#include "compiler/assets/tracker_song.h"
#include "compiler/features/sound/performance.h"

namespace woodgrain::compiler::sound {

// A song ends when a channel runs out of patterns, unless it `loops` to its start then. Nothing if it has neither ended
// nor come round again by Performance::longest.
std::optional<Performance> perform_song(const assets::TrackerSong& song, bool loops);

}  // namespace woodgrain::compiler::sound
