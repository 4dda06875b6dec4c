// The palettes that art and snapshots come in, besides the one on screen.
#pragma once

#include "support/tv_colours.h"

namespace woodgrain {

// As in Stella's source and in colour charts, before Stella corrects it for the screen.
TvColours stella_table(bool is_pal);

TvColours aseprite_table(bool is_pal);

// What woodgrain 0.1 showed.
TvColours first_release_table(bool is_pal);

}  // namespace woodgrain
