// From a ROM file's bytes to the cartridge that they came from.
#pragma once

#include "emu/cart/cartridge.h"

namespace woodgrain::emu {

// `name` is as `--cart` spells it; if empty, the type is detected. Throws InputError.
std::unique_ptr<Cartridge> load_cartridge(std::span<const std::uint8_t> rom, std::string_view name);

}  // namespace woodgrain::emu
