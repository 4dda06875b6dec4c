// Lays one image over another, with the blend modes of the W3C's "Compositing and Blending" and Aseprite's three more.
#pragma once

#include <string_view>

#include "compiler/assets/image.h"

namespace woodgrain::compiler::assets {

// Numbered as in Aseprite's files.
// clang-format off
enum class BlendMode {
    normal, multiply, screen, overlay, darken, lighten, colour_dodge, colour_burn, hard_light, soft_light,
    difference, exclusion, hue, saturation, colour, luminosity, addition, subtract, divide,
};
// clang-format on

// By its name in an export; normal if it is unknown.
BlendMode blend_mode_named(std::string_view name);

struct Placement {
    int x = 0;
    int y = 0;
    double opacity = 1;
    BlendMode mode = BlendMode::normal;
};

// What falls outside the canvas is lost.
void draw_over(Image& canvas, const Image& layer, const Placement& placement);

}  // namespace woodgrain::compiler::assets
