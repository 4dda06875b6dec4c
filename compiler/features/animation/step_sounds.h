// A step's `sound`, which joins animation to the sound feature.
#pragma once

#include "compiler/features/animation/usage.h"

namespace woodgrain::compiler::animation {

// Checks every step's sound, and fills in `usage.cues` for those that may be played.
void find_cues(const Library& library, Usage& usage, Analysis& analysis);

// From 1, by its place among the cues. It is 0 if the step is silent.
int cue_number(const Usage& usage, const Step& step);

}  // namespace woodgrain::compiler::animation
