// The rectangles that `touches` and `hits` compare, measured from an actor's place in the kernel's own units.
#pragma once

#include <array>

#include "compiler/features/animation/plan.h"

namespace woodgrain::compiler::animation {

// Along one axis.
struct Extent {
    int least = 0;
    int size = 0;

    auto operator<=>(const Extent&) const = default;  // NOLINT(modernize-use-nullptr): misreads <=>
};

struct Footprint {
    // By whether the actor is flipped that way.
    std::array<Extent, 2> across;
    std::array<Extent, 2> down;

    auto operator<=>(const Footprint&) const = default;  // NOLINT(modernize-use-nullptr): misreads <=>
};

// Round the lit pixels of all the parts that the actor has sprites for. Nothing if there are none.
std::optional<Footprint> body_of(const Plan& plan, const Actor& actor, const Animation& animation, int picture);
// Nothing if the step has no box.
std::optional<Footprint> box_of(const Plan& plan, const Animation& animation, const Step& step);

}  // namespace woodgrain::compiler::animation
