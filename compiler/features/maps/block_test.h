// `NAME(x, y)` on the 6502.
#pragma once

#include <span>

#include "compiler/features/maps/bands.h"
#include "compiler/features/maps/place.h"

namespace woodgrain::compiler::maps {

// Leaves 1 in A if the block is lit, or else 0.
void test_block(const Writer& emit, const Map& map, std::span<const Band> bands, const Place& place);

}  // namespace woodgrain::compiler::maps
