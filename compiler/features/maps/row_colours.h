// A map's colours in the standard kernel, which reads those of the lower rows from ROM through `pfcolortable`.
#pragma once

#include "compiler/features/maps/map.h"
#include "compiler/features/maps/ram_playfield.h"

namespace woodgrain::compiler::maps {

// For a window with this top row.
void point_at_colours(const Writer& emit, const Map& map, const PlayfieldShape& shape, int top);
// For the row in the PlaceBytes. Nothing changes if the window is wholly above or below the map.
void point_at_colours(const Writer& emit, const Map& map, const PlayfieldShape& shape);

// The kernel leaves the last row's colour in COLUPF, so the top row's is needed again for each frame.
void load_top_colour(const Writer& emit, const PlayfieldShape& shape);

}  // namespace woodgrain::compiler::maps
