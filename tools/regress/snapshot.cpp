#include "tools/regress/snapshot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "support/colour_tables.h"

namespace woodgrain::tools {
namespace {

Image dimmed(Image frame) {
    for (Rgb& colour : frame.palette) {
        const auto grey = static_cast<std::uint8_t>((colour.red + 2 * colour.green + colour.blue) / 10);
        colour = {grey, grey, grey};
    }
    return frame;
}

// For each entry of a saved picture's palette, the colour value >> 1 that it stands for.
using Indices = std::vector<std::optional<std::uint8_t>>;

// A lossy optimiser works in floating point, and may hand a colour back a level or two out.
constexpr int optimiser_rounding = 2;

int levels_apart(Rgb saved, TvColour shown) {
    return std::max(
        {std::abs(saved.red - shown.red), std::abs(saved.green - shown.green), std::abs(saved.blue - shown.blue)});
}

// A guess at the palette that a snapshot was saved with.
struct PaletteFit {
    Indices indices;
    std::size_t stray_pixels = 0;
    std::size_t inexact_pixels = 0;
};

PaletteFit fit_palette(const Image& saved, const TvColours& palette) {
    PaletteFit fit;
    for (std::size_t entry = 0; entry < saved.palette.size(); ++entry) {
        const auto distance = [&](TvColour shown) { return levels_apart(saved.palette[entry], shown); };
        const auto index = static_cast<std::uint8_t>(std::ranges::min_element(palette, {}, distance) - palette.begin());
        const auto pixels = static_cast<std::size_t>(std::ranges::count(saved.pixels, entry));
        const bool is_stray = distance(palette[index]) > optimiser_rounding;
        fit.indices.push_back(is_stray ? std::nullopt : std::optional(index));
        if (is_stray) fit.stray_pixels += pixels;
        if (distance(palette[index]) > 0) fit.inexact_pixels += pixels;
    }
    return fit;
}

bool starts_with_palette(const Image& image, const TvColours& palette) {
    return image.palette.size() >= palette.size() &&
           std::equal(palette.begin(), palette.end(), image.palette.begin(),
                      [](TvColour shown, Rgb saved) { return shown.packed() == saved.packed(); });
}

// Nothing if the saved pixels are still colour values.
std::optional<Indices> indices_by_colour(const Image& frame, const Image& saved) {
    const bool is_pal = starts_with_palette(frame, tv_colours(true));
    std::vector<PaletteFit> fits;
    for (const TvColours& palette : {tv_colours(is_pal), first_release_table(is_pal)}) {
        if (starts_with_palette(saved, palette)) return std::nullopt;
        fits.push_back(fit_palette(saved, palette));
    }
    const PaletteFit best = std::ranges::min(
        fits, {}, [](const PaletteFit& fit) { return std::pair(fit.stray_pixels, fit.inexact_pixels); });
    const bool is_recoloured = best.stray_pixels > 0 && saved.palette.size() == frame.palette.size();
    return is_recoloured ? std::nullopt : std::optional(best.indices);
}

std::string name_colour(std::optional<std::uint8_t> index) {
    return index ? fmt::format("${:02X}", *index * 2) : "a colour that the console does not have";
}

}  // namespace

std::optional<PictureDifference> compare_with_snapshot(const Image& frame, const Image& saved, Region part) {
    Image marked = dimmed(frame);
    const auto red = static_cast<std::uint8_t>(marked.palette.size());
    marked.palette.push_back({255, 0, 0});
    if (saved.width != frame.width || saved.height != frame.height) {
        std::ranges::fill(marked.pixels, red);
        return PictureDifference{fmt::format("the frame is {} x {}, and the saved picture is {} x {}", frame.width,
                                             frame.height, saved.width, saved.height),
                                 marked};
    }

    const std::optional<Indices> by_colour = indices_by_colour(frame, saved);
    const auto saved_index = [&](std::size_t at) -> std::optional<std::uint8_t> {
        if (by_colour) return (*by_colour)[saved.pixels[at]];
        return saved.pixels[at] < frame.palette.size() ? std::optional(saved.pixels[at]) : std::nullopt;
    };
    for (std::size_t at = 0; at < frame.pixels.size(); ++at) {
        const std::uint8_t now = frame.pixels[at];
        const std::optional<std::uint8_t> then = saved_index(at);
        // PAL has four values for each grey, which only an untouched snapshot tells apart.
        const bool is_same = then && (by_colour ? frame.palette[now] == frame.palette[*then] : now == *then);
        if (!is_same) marked.pixels[at] = red;
    }
    const auto count = std::ranges::count(marked.pixels, red);
    if (count == 0) return std::nullopt;
    const auto first = static_cast<std::size_t>(std::ranges::find(marked.pixels, red) - marked.pixels.begin());
    return PictureDifference{
        fmt::format("{} at x {} on row {} is ${:02X}, and was {}",
                    count == 1 ? "the pixel" : fmt::format("{} pixels differ; the first", count),
                    part.x + static_cast<int>(first) % frame.width, part.y + static_cast<int>(first) / frame.width,
                    frame.pixels[first] * 2, name_colour(saved_index(first))),
        marked};
}

}  // namespace woodgrain::tools
