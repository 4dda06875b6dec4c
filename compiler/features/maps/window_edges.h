// Darkens the part of a window that lies left or right of its map, where the rows' loop has copied whatever was there.
#pragma once

#include "compiler/features/maps/map.h"
#include "compiler/features/maps/ram_playfield.h"

namespace woodgrain::compiler::maps {

// Sets the carry if the window's X is at least that, which is from -31 up.
void compare_window_x(const Writer& emit, int x);

void darken_edges(const Writer& emit, const Map& map, const RamPlayfield& playfield);

}  // namespace woodgrain::compiler::maps
