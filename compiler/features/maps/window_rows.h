// The inner loop of a window in the standard kernel, which copies a band's rows and shifts them into place.
#pragma once

#include "compiler/features/maps/bands.h"
#include "compiler/features/maps/ram_playfield.h"

namespace woodgrain::compiler::maps {

// Copies until the band or the playfield ends, and leaves `offset` at the last row that it wrote.
void copy_band_rows(const Writer& emit, const Map& map, const Band& band, const RamPlayfield& playfield);

}  // namespace woodgrain::compiler::maps
