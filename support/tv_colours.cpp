#include "support/tv_colours.h"

#include <algorithm>
#include <cmath>

#include "support/colour_tables.h"

namespace woodgrain {
namespace {

// A TV's picture is darker in its middle tones than a monitor's.
std::uint8_t with_tv_gamma(int level) {
    constexpr double gamma = 1.1333;
    return static_cast<std::uint8_t>(std::min(255L, std::lround(256 * std::pow(level / 255.0, gamma))));
}

TvColours as_on_screen(TvColours colours) {
    for (TvColour& colour : colours) {
        // Even at its neutral setting, Stella's tint control rounds one level of blue off any mixed colour.
        const bool loses_blue = colour.blue > 0 && colour.red + colour.green > 0;
        colour = {with_tv_gamma(colour.red), with_tv_gamma(colour.green),
                  with_tv_gamma(colour.blue - (loses_blue ? 1 : 0))};
    }
    return colours;
}

}  // namespace

const TvColours& tv_colours(bool is_pal) {
    static const TvColours ntsc = as_on_screen(stella_table(false));
    static const TvColours pal = as_on_screen(stella_table(true));
    return is_pal ? pal : ntsc;
}

}  // namespace woodgrain
