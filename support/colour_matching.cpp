#include "support/colour_matching.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <vector>

#include "support/colour_tables.h"

namespace woodgrain {
namespace {

// A place in Björn Ottosson's Oklab, where equal distances look about equally different.
struct Oklab {
    double lightness = 0;
    double green_red = 0;
    double blue_yellow = 0;
};

double linear_light(std::uint8_t srgb) {
    const double level = srgb / 255.0;
    return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
}

// Plain Oklab puts near-blacks far from black; this is its author's estimate for a screen with a fixed white.
double screen_lightness(double lightness) {
    constexpr double k1 = 0.206;
    constexpr double k2 = 0.03;
    const double scaled = lightness * (1 + k1) / (1 + k2);
    return (scaled - k1 + std::sqrt((scaled - k1) * (scaled - k1) + 4 * k2 * scaled)) / 2;
}

Oklab to_oklab(TvColour colour) {
    const auto cone = [red = linear_light(colour.red), green = linear_light(colour.green),
                       blue = linear_light(colour.blue)](double of_red, double of_green, double of_blue) {
        return std::cbrt(of_red * red + of_green * green + of_blue * blue);
    };
    const double l = cone(0.4122214708, 0.5363325363, 0.0514459929);
    const double m = cone(0.2119034982, 0.6806995451, 0.1073969566);
    const double s = cone(0.0883024619, 0.2817188376, 0.6299787005);
    return {screen_lightness(0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s),
            1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
            0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

bool looks_grey(const Oklab& place) { return std::hypot(place.green_red, place.blue_yellow) < 0.01; }

// With only eight brightnesses, one of the wrong hue is often closest. So tint counts double, and greys stay grey.
double perceived_distance(const Oklab& wanted, const Oklab& offered) {
    if (looks_grey(wanted) && !looks_grey(offered)) return std::numeric_limits<double>::infinity();
    return std::hypot(wanted.lightness - offered.lightness, 2 * (wanted.green_red - offered.green_red),
                      2 * (wanted.blue_yellow - offered.blue_yellow));
}

std::vector<Oklab> screen_in_oklab(bool is_pal) {
    std::vector<Oklab> places(tv_colours(is_pal).size());
    std::ranges::transform(tv_colours(is_pal), places.begin(), to_oklab);
    return places;
}

std::size_t pixels_in(const TvColours& palette, const ColourCounts& image) {
    std::size_t pixels = 0;
    for (const auto* colour = palette.data(); colour != palette.data() + palette.size(); ++colour) {
        const bool is_repeat = std::find(palette.data(), colour, *colour) != colour;  // PAL has each grey four times.
        const auto found = image.find(colour->packed());
        if (!is_repeat && found != image.end()) pixels += found->second;
    }
    return pixels;
}

}  // namespace

std::uint8_t nearest_tv_colour(TvColour colour, bool is_pal) {
    static const std::vector<Oklab> ntsc = screen_in_oklab(false);
    static const std::vector<Oklab> pal = screen_in_oklab(true);
    const std::vector<Oklab>& screen = is_pal ? pal : ntsc;
    const Oklab wanted = to_oklab(colour);
    const auto nearest =
        std::ranges::min_element(screen, {}, [&](const Oklab& place) { return perceived_distance(wanted, place); });
    return static_cast<std::uint8_t>(2 * (nearest - screen.begin()));
}

ColourMatcher::ColourMatcher(const ColourCounts& image, bool is_pal) : is_pal_(is_pal) {
    std::vector<TvColours> palettes{tv_colours(is_pal), stella_table(is_pal), aseprite_table(is_pal),
                                    first_release_table(is_pal)};
    std::ranges::stable_sort(palettes, std::greater(),
                             [&](const TvColours& palette) { return pixels_in(palette, image); });
    for (const TvColours& palette : palettes) {
        for (std::size_t index = 0; index < palette.size(); ++index)
            values_.try_emplace(palette[index].packed(), static_cast<std::uint8_t>(2 * index));
    }
}

std::uint8_t ColourMatcher::value_of(TvColour colour) {
    const auto [known, is_new] = values_.try_emplace(colour.packed());
    if (is_new) known->second = nearest_tv_colour(colour, is_pal_);
    return known->second;
}

}  // namespace woodgrain
