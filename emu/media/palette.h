// What a TV makes of the TIA's colours. The upper four bits of a colour choose the phase of the colour carrier and the
// next three its brightness, so the palettes are computed as a TV decodes them: from brightness and an angle in YUV.
#pragma once

#include <array>

#include "emu/media/image.h"

namespace woodgrain::emu {

// Indexed by a TIA colour value >> 1.
using Palette = std::array<Rgb, 128>;

const Palette& tv_palette(Tv tv);

}  // namespace woodgrain::emu
