// From masks to pixels and collisions.
#pragma once

#include "emu/tia/line_mask.h"

namespace woodgrain::emu::tia {

// What is on one line.
struct Scene {
    const ObjectMasks& masks;
    ObjectSet lit;  // the masks that may not be empty
    PlayfieldBlocks playfield;
};

// Paints pixels `first` to `end` - 1 of a row of 160.
void paint(std::uint8_t* row, int first, int end, const Scene& scene, const Palette& palette);

// The latches that the scene sets on the given clocks.
Collisions collide(const Scene& scene, const LineMask& clocks);

}  // namespace woodgrain::emu::tia
