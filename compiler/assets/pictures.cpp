#include "compiler/assets/pictures.h"

#include <algorithm>
#include <array>
#include <optional>

#include "support/colour_matching.h"

namespace woodgrain::compiler::assets {
namespace {

TvColour colour_of(Pixel pixel) {
    const auto high_byte = [](std::uint16_t level) { return static_cast<std::uint8_t>(level >> 8); };
    return {high_byte(pixel.red), high_byte(pixel.green), high_byte(pixel.blue)};
}

ColourCounts count_colours(std::span<const Image> cells) {
    ColourCounts counts;
    for (const Image& cell : cells) {
        for (const Pixel pixel : cell.pixels) {
            if (!pixel.is_clear()) ++counts[colour_of(pixel).packed()];
        }
    }
    return counts;
}

// `colour_at(x, y)` is a lit pixel's TIA colour. A row takes its commonest, and the leftmost wins a tie.
template <typename ColourAt>
Picture make_picture(int width, int height, const ColourAt& colour_at) {
    Picture picture;
    for (int left = 0; left < width; left += sprite_width) {
        Strip& strip = picture.emplace_back();
        for (int y = 0; y < height; ++y) {
            std::vector<std::uint8_t> lit;
            int bits = 0;
            for (int x = left; x < left + sprite_width; ++x) {
                const std::optional<std::uint8_t> colour = x < width ? colour_at(x, y) : std::nullopt;
                if (colour) lit.push_back(*colour);
                bits = bits << 1 | (colour ? 1 : 0);
            }
            const auto count = [&](std::uint8_t colour) { return std::ranges::count(lit, colour); };
            strip.pixels.push_back(static_cast<std::uint8_t>(bits));
            strip.colours.push_back(lit.empty() ? 0 : *std::ranges::max_element(lit, {}, count));
        }
    }
    return picture;
}

}  // namespace

std::vector<Picture> cut_into_strips(std::span<const Image> cells, bool is_pal) {
    ColourMatcher colours(count_colours(cells), is_pal);
    const int width = std::ranges::max_element(cells, {}, &Image::width)->width;
    std::vector<Picture> pictures;
    for (const Image& cell : cells) {
        pictures.push_back(make_picture(width, cell.height, [&](int x, int y) -> std::optional<std::uint8_t> {
            if (x >= cell.width || cell.at(x, y).is_clear()) return std::nullopt;
            return colours.value_of(colour_of(cell.at(x, y)));
        }));
    }
    return pictures;
}

std::vector<std::optional<std::uint8_t>> row_colours(const Image& image, bool is_pal) {
    ColourMatcher matcher(count_colours({&image, 1}), is_pal);
    std::vector<std::optional<std::uint8_t>> colours;
    for (int y = 0; y < image.height; ++y) {
        std::vector<std::uint8_t> lit;
        std::array<int, 0x100> counts{};
        for (int x = 0; x < image.width; ++x) {
            if (!image.at(x, y).is_clear()) ++counts.at(lit.emplace_back(matcher.value_of(colour_of(image.at(x, y)))));
        }
        const auto commonest =
            std::ranges::max_element(lit, {}, [&](std::uint8_t colour) { return counts.at(colour); });
        colours.push_back(lit.empty() ? std::nullopt : std::optional(*commonest));
    }
    return colours;
}

Picture transformed(const Picture& picture, int width, Transform transform) {
    const auto height = static_cast<int>(picture[0].pixels.size());
    const bool has_colours = !picture[0].colours.empty();
    Picture result = make_picture(
        width * transform.scale_x, height * transform.scale_y, [&](int x, int y) -> std::optional<std::uint8_t> {
            const int column = transform.flips_x ? width - 1 - x / transform.scale_x : x / transform.scale_x;
            const int row = transform.flips_y ? height - 1 - y / transform.scale_y : y / transform.scale_y;
            const Strip& strip = picture[column / sprite_width];
            if ((strip.pixels[row] & 0x80 >> column % sprite_width) == 0) return std::nullopt;
            return has_colours ? strip.colours[row] : std::uint8_t{0};
        });
    for (Strip& strip : result) {
        if (!has_colours) strip.colours.clear();
    }
    return result;
}

}  // namespace woodgrain::compiler::assets
