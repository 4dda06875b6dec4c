#include "support/tv_colours.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

namespace woodgrain {
namespace {

constexpr double saturation = 0.24;

// In degrees from the U axis; nothing for a grey.
std::optional<double> hue_angle(bool is_pal, int hue) {
    if (!is_pal) {
        // Hue 1 is in phase with the colour burst, and a delay line turns each later one a step further.
        return hue == 0 ? std::nullopt : std::optional(170 - 26.0 * (hue - 1));
    }
    // In PAL the even hues go round from gold through red, and the odd ones the other way through green.
    if (hue < 2 || hue > 13) return std::nullopt;
    const int step = hue / 2 - 1;
    return hue % 2 == 0 ? 155 - 28 * step : 203 + 28 * step;
}

std::uint8_t channel(double level) { return static_cast<std::uint8_t>(std::lround(255 * std::clamp(level, 0.0, 1.0))); }

TvColour decode_colour(bool is_pal, int hue, int luminance) {
    // The console's resistor ladder takes larger steps at its dark end.
    const double level = std::pow(luminance / 7.0, 0.72);
    const std::optional<double> angle = hue_angle(is_pal, hue);
    if (!angle) return {channel(0.93 * level), channel(0.93 * level), channel(0.93 * level)};

    const double y = 0.15 + 0.70 * level;
    const double u = std::cos(*angle * std::numbers::pi / 180);
    const double v = std::sin(*angle * std::numbers::pi / 180);
    const double red = 1.140 * v;
    const double green = -0.395 * u - 0.581 * v;
    const double blue = 2.032 * u;
    // The darkest and the brightest colours have no room for a full swing, and clipping would merge their hues.
    const double chroma = std::min({saturation, 0.13 + y / 3, (1.05 - y) / std::max({red, green, blue})});
    return {channel(y + chroma * red), channel(y + chroma * green), channel(y + chroma * blue)};
}

TvColours compute_palette(bool is_pal) {
    TvColours palette;
    for (int index = 0; index < std::ssize(palette); ++index)
        palette[index] = decode_colour(is_pal, index >> 3, index & 7);
    return palette;
}

}  // namespace

const TvColours& tv_colours(bool is_pal) {
    static const TvColours ntsc = compute_palette(false);
    static const TvColours pal = compute_palette(true);
    return is_pal ? pal : ntsc;
}

}  // namespace woodgrain
