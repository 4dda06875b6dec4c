// A program that scrolls over the whole of a map, for its preview.
#pragma once

#include "compiler/features/maps/map.h"

namespace woodgrain::compiler::maps {

struct Tour {
    std::string program;  // its own map is only a place-holder
    int frames = 0;
};

Tour plan_tour(const Map& map, bool is_pal);

}  // namespace woodgrain::compiler::maps
