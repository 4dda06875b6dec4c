// A small program of its own that shows one animation, with those that follow it, in the game's kernel.
#pragma once

#include "compiler/features/animation/usage.h"

namespace woodgrain::compiler::animation {

struct PreviewProgram {
    std::string text;
    int frames = 0;  // enough to see it all
};

constexpr int longest_preview = 1800;  // frames

PreviewProgram write_preview_program(const Library& library, const Usage& usage, const Target& target,
                                     std::size_t animation);

}  // namespace woodgrain::compiler::animation
