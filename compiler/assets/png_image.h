// A PNG of any colour type, depth and interlacing, as plain pixels.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/assets/asset.h"

namespace woodgrain::compiler::animation {

// Sixteen bits each, so that no two of a file's colours become one.
struct Pixel {
    std::uint16_t red = 0;
    std::uint16_t green = 0;
    std::uint16_t blue = 0;
    std::uint16_t alpha = 0;

    bool is_clear() const { return alpha < 0x8000; }
    bool has_colour_of(Pixel other) const { return red == other.red && green == other.green && blue == other.blue; }
};

struct Image {
    static constexpr int most_pixels = 2048 * 2048;

    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels;  // by rows

    Pixel at(int x, int y) const { return pixels[y * width + x]; }
};

// Throws InputError.
Image decode_image(const Asset& asset);

}  // namespace woodgrain::compiler::animation
