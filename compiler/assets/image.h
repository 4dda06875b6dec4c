// Plain pixels, whichever kind of file they came from.
#pragma once

#include <cstdint>
#include <vector>

namespace woodgrain::compiler::assets {

// Sixteen bits each, so that no two of a file's colours become one.
struct Pixel {
    static constexpr std::uint16_t full = 0xFFFF;
    static constexpr int level = 0x101;  // one step of an 8-bit channel

    std::uint16_t red = 0;
    std::uint16_t green = 0;
    std::uint16_t blue = 0;
    std::uint16_t alpha = 0;

    static Pixel from_bytes(std::uint8_t red, std::uint8_t green, std::uint8_t blue, std::uint8_t alpha);

    bool is_clear() const { return alpha <= full / 2; }
    // A number that is the same for pixels of one colour, whatever their alpha.
    std::uint64_t colour() const { return std::uint64_t{red} << 32 | std::uint64_t{green} << 16 | blue; }
    bool operator==(const Pixel&) const = default;
};

struct Rectangle {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

struct Image {
    static constexpr int most_pixels = 2048 * 2048;

    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels;  // by rows

    static Image blank(int width, int height);

    Pixel at(int x, int y) const { return pixels[y * width + x]; }
    Pixel& at(int x, int y) { return pixels[y * width + x]; }
    // The area must lie within the image.
    Image cropped(Rectangle area) const;
    Image transposed() const;
};

}  // namespace woodgrain::compiler::assets
