// A show of one animation by itself: what to play, where, and for how long.
#pragma once

#include "compiler/features/animation/usage.h"

namespace woodgrain::compiler::animation {

constexpr int longest_preview = 1800;  // in frames

struct Show {
    Library library;  // with one actor, `star`, and the animation as number 0
    int x = 0;        // of its first sprite
    int y = 0;
    int frames = 0;
};

Show plan_show(const Library& library, const Usage& usage, const CheckedProgram& program, std::size_t animation);

}  // namespace woodgrain::compiler::animation
