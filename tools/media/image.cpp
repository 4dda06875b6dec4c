#include "tools/media/image.h"

#include "tools/media/palette.h"

namespace woodgrain::tools {

Image cropped(const Image& image, Region part) {
    Image result{part.width, part.height, {}, image.palette};
    for (int y = part.y; y < part.y + part.height; ++y) {
        const auto row = image.pixels.begin() + y * image.width + part.x;
        result.pixels.insert(result.pixels.end(), row, row + part.width);
    }
    return result;
}

Image frame_image(const emu::Console& console) {
    const auto pixels = console.pixels();
    const Palette& palette = tv_palette(console.tv());
    return {emu::frame_width,
            emu::frame_height(console.tv()),
            {pixels.begin(), pixels.end()},
            {palette.begin(), palette.end()}};
}

Image at_tv_proportions(const Image& frame, int rows_per_scanline) {
    Image screen{.height = frame.height * rows_per_scanline, .palette = frame.palette};
    screen.width = screen.height * 4 / 3;
    std::vector<std::size_t> columns;
    columns.reserve(screen.width);
    for (int x = 0; x < screen.width; ++x) columns.push_back((2 * x + 1) * frame.width / (2 * screen.width));

    screen.pixels.reserve(screen.width * screen.height);
    std::vector<std::uint8_t> row(screen.width);
    for (std::size_t start = 0; start < frame.pixels.size(); start += frame.width) {
        for (std::size_t x = 0; x < row.size(); ++x) row[x] = frame.pixels[start + columns[x]];
        for (int copy = 0; copy < rows_per_scanline; ++copy) {
            screen.pixels.insert(screen.pixels.end(), row.begin(), row.end());
        }
    }
    return screen;
}

}  // namespace woodgrain::tools
