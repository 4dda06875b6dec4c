// A ROM does not say which television it is for, so a spare console runs it for a second and counts scanlines.
#pragma once

#include "emu/cart/cartridge.h"
#include "emu/console/console.h"

namespace woodgrain::emu {

// The standard that most frames are nearer to. NTSC if the ROM makes no frames.
Tv detect_tv(const Cartridge& cartridge);

}  // namespace woodgrain::emu
