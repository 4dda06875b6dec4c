// Indexed pictures, which is all that a console makes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "emu/console/console.h"

namespace woodgrain::tools {

struct Rgb {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    constexpr bool operator==(const Rgb&) const = default;
    constexpr bool operator<(const Rgb& other) const { return packed() < other.packed(); }
    // 0xRRGGBB
    constexpr std::uint32_t packed() const { return std::uint32_t{red} << 16 | std::uint32_t{green} << 8 | blue; }
};
static_assert(sizeof(Rgb) == 3, "palettes are handed to libpng and cgif as bytes");

struct Image {
    static constexpr std::size_t most_colours = 256;

    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;  // by rows; each indexes the palette
    std::vector<Rgb> palette;

    bool operator==(const Image&) const = default;
};

struct Region {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

// The part must lie within the image.
Image cropped(const Image& image, Region part);

// The console's last frame, a pixel for a pixel, with the TV's palette.
Image frame_image(const emu::Console& console);

inline constexpr int screenshot_rows_per_scanline = 3;
inline constexpr int gif_rows_per_scanline = 2;

// Stretches a frame to fill a 4:3 screen, with `rows_per_scanline` rows for each of its own.
Image at_tv_proportions(const Image& frame, int rows_per_scanline);

}  // namespace woodgrain::tools
