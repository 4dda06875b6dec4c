// Other tools' animations in our terms. The caller fills in their name and sheet; mistakes are thrown as InputError.
#pragma once

#include "compiler/assets/sprite.h"
#include "compiler/assets/states_file.h"
#include "compiler/features/animation/library.h"

namespace woodgrain::compiler::animation {

Animation animation_of_tag(const assets::Tag& tag, int ticks_a_second, const Word& file);
Animation animation_of_state(const assets::State& state, const Word& file);

// Gives the animation a copy of its sheet that is flipped and scaled as the state asks, and moves its parts to match.
void transform_animation(Library& library, Animation& animation, const assets::State& state, Span where);

}  // namespace woodgrain::compiler::animation
