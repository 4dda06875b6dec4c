// From the colours of a picture to the TIA's colour values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>

#include "support/tv_colours.h"

namespace woodgrain {

// The value, such as $1E, that looks most like `colour` on that TV. Of values that look the same, the lowest.
std::uint8_t nearest_tv_colour(TvColour colour, bool is_pal);

// How many pixels of one image have each colour, by TvColour::packed().
using ColourCounts = std::unordered_map<std::uint32_t, std::size_t>;

// Finds the values that an artist meant. A colour of any well-known palette gives its value exactly. Where palettes
// disagree, the one that has most of the image's pixels decides. Any other colour gives the nearest.
class ColourMatcher {
public:
    ColourMatcher(const ColourCounts& image, bool is_pal);

    std::uint8_t value_of(TvColour colour);

private:
    std::unordered_map<std::uint32_t, std::uint8_t> values_;
    bool is_pal_;
};

}  // namespace woodgrain
