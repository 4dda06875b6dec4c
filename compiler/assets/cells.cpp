#include "compiler/assets/cells.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/colour_matching.h"
#include "support/diagnostics.h"

namespace woodgrain::compiler::animation {
namespace {

TvColour colour_of(Pixel pixel) {
    const auto high_byte = [](std::uint16_t level) { return static_cast<std::uint8_t>(level >> 8); };
    return {high_byte(pixel.red), high_byte(pixel.green), high_byte(pixel.blue)};
}

ColourCounts count_colours(const Image& image) {
    ColourCounts counts;
    for (const Pixel pixel : image.pixels) {
        if (!pixel.is_clear()) ++counts[colour_of(pixel).packed()];
    }
    return counts;
}

class CellReader {
public:
    CellReader(const Image& image, bool has_clear_margins, bool is_pal)
        : image_(image), colours_(count_colours(image), is_pal) {
        const auto is_clear = [](Pixel pixel) { return pixel.is_clear(); };
        if (!has_clear_margins && std::none_of(image.pixels.begin(), image.pixels.end(), is_clear)) {
            background_ = image.at(0, 0);
        }
    }

    Strip read_strip(const Cell& cell, int left) {
        Strip strip;
        std::vector<Pixel> lit;
        for (int y = 0; y < cell.whole.height; ++y) {
            lit.clear();
            int bits = 0;
            for (int x = 0; x < sprite_width; ++x) {
                const std::optional<Pixel> pixel = lit_pixel(cell, left + x - cell.whole.x, y - cell.whole.y);
                if (pixel) lit.push_back(*pixel);
                bits = bits << 1 | (pixel ? 1 : 0);
            }
            strip.pixels.push_back(static_cast<std::uint8_t>(bits));
            strip.colours.push_back(lit.empty() ? 0 : colours_.value_of(colour_of(commonest(lit))));
        }
        return strip;
    }

private:
    std::optional<Pixel> lit_pixel(const Cell& cell, int x, int y) const {
        if (x < 0 || y < 0 || x >= cell.in_image.width || y >= cell.in_image.height) return std::nullopt;
        const Pixel pixel = image_.at(cell.in_image.x + x, cell.in_image.y + y);
        const bool is_off = background_ ? pixel.has_colour_of(*background_) : pixel.is_clear();
        return is_off ? std::nullopt : std::optional(pixel);
    }

    // The leftmost wins a tie.
    static Pixel commonest(const std::vector<Pixel>& pixels) {
        const auto count = [&](Pixel one) {
            return std::count_if(pixels.begin(), pixels.end(), [&](Pixel other) { return one.has_colour_of(other); });
        };
        return *std::max_element(pixels.begin(), pixels.end(), [&](Pixel a, Pixel b) { return count(a) < count(b); });
    }

    const Image& image_;
    ColourMatcher colours_;
    std::optional<Pixel> background_;
};

}  // namespace

std::vector<Picture> read_cells(const Image& image, std::span<const Cell> cells, bool is_pal) {
    int width = 0;
    bool is_trimmed = false;
    for (const Cell& cell : cells) {
        width = std::max(width, cell.whole.width);
        is_trimmed |= cell.in_image.width < cell.whole.width || cell.in_image.height < cell.whole.height;
    }
    CellReader reader(image, is_trimmed, is_pal);
    std::vector<Picture> pictures;
    for (const Cell& cell : cells) {
        Picture& picture = pictures.emplace_back();
        for (int left = 0; left < width; left += sprite_width) picture.push_back(reader.read_strip(cell, left));
    }
    return pictures;
}

std::vector<Picture> read_grid(const Asset& png, Grid grid, bool is_pal) {
    const Image image = decode_image(png);
    if (image.width % grid.columns != 0 || image.height % grid.rows != 0) {
        throw InputError(
            png.wanted_at,
            fmt::format("`{}` is {} pixels wide and {} high, which doesn't divide into a grid of {} and {}", png.name,
                        image.width, image.height, counted(grid.rows, "row"), counted(grid.columns, "col")));
    }
    const int width = image.width / grid.columns;
    const int height = image.height / grid.rows;
    if (width > widest_picture || height > most_rows) {
        throw InputError(png.wanted_at,
                         fmt::format("the cells of `{}` are {} by {} pixels, but a picture is at most {} by {}",
                                     png.name, width, height, widest_picture, most_rows));
    }
    std::vector<Cell> cells;
    cells.reserve(grid.count);
    for (int number = 0; number < grid.count; ++number) {
        cells.push_back(
            Cell::untrimmed({number % grid.columns * width, number / grid.columns * height, width, height}));
    }
    return read_cells(image, cells, is_pal);
}

}  // namespace woodgrain::compiler::animation
