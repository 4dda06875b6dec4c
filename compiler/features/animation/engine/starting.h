// The code that makes an animation's first step due. X selects the actor, and Y is the animation.
#pragma once

#include "compiler/features/animation/engine/workbench.h"

namespace woodgrain::compiler::animation {

// `has_ended` tells that the actor is known not to be playing, so that its clock is 0.
void start_clock(const Workbench& bench, const Argument& clock, bool has_ended);

void branch_if_playing(const Workbench& bench, const FamilyState& state, ir::BlockId to);

void write_start(const Workbench& bench, const FamilyState& state, bool has_ended);
// The same, unless that animation is playing.
void write_play(const Workbench& bench, const FamilyState& state);

}  // namespace woodgrain::compiler::animation
