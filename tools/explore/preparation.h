// What the explorer must learn of a game before it can play it.
#pragma once

#include "tools/session/play.h"

namespace woodgrain::tools {

inline constexpr FrameNumber frames_for_usual_length = 30;

// Adds to the start of the script what the game needs: paddles, or a press before it will draw its first frame.
void prepare_controls(Play& play);

// The TV's standard, or more if the game's first `frames` are steadily longer without being late.
int usual_frame_length(const Play& play, FrameNumber frames);

}  // namespace woodgrain::tools
