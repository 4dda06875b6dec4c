// What a TV makes of the TIA's colours. The upper four bits of a colour choose the phase of the colour carrier and the
// next three its brightness, so the palettes are computed as a TV decodes them: from brightness and an angle in YUV.
#pragma once

#include <array>
#include <cstdint>

namespace woodgrain {

struct TvColour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
};

// Indexed by a TIA colour value >> 1.
using TvColours = std::array<TvColour, 128>;

const TvColours& tv_colours(bool is_pal);

}  // namespace woodgrain
