// Pictures as sprites show them: in strips 8 pixels wide, with a TIA colour for each row of a strip.
#pragma once

#include <optional>
#include <span>

#include "compiler/assets/image.h"

namespace woodgrain::compiler::assets {

constexpr int sprite_width = 8;

// What one sprite can show, top row first.
struct Strip {
    std::vector<std::uint8_t> pixels;
    std::vector<std::uint8_t> colours;  // one for each row, or none
};

// Its strips, from the left.
using Picture = std::vector<Strip>;

// The cells' background must be clear already. All are padded on the right to the same number of strips.
std::vector<Picture> cut_into_strips(std::span<const Image> cells, bool is_pal);

// The commonest TIA colour among each row's lit pixels, if it has any. The background must be clear already.
std::vector<std::optional<std::uint8_t>> row_colours(const Image& image, bool is_pal);

struct Transform {
    bool flips_x = false;
    bool flips_y = false;
    int scale_x = 1;
    int scale_y = 1;

    bool operator==(const Transform&) const = default;
};

// `width` is the picture's without its padding.
Picture transformed(const Picture& picture, int width, Transform transform);

}  // namespace woodgrain::compiler::assets
