// What a TV makes of the TIA's colours, as an image's palette.
#pragma once

#include <array>

#include "tools/media/image.h"

namespace woodgrain::tools {

// Indexed by a TIA colour value >> 1.
using Palette = std::array<Rgb, 128>;

const Palette& tv_palette(emu::Tv tv);

}  // namespace woodgrain::tools
