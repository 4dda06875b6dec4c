// From a ROM file's bytes to the cartridge that they came from.
#pragma once

#include "emu/cart/cartridge.h"

namespace woodgrain::emu {

// `name` is as `--cart` spells it, in either case; if it is empty or "auto", the type is detected.
// Throws InputError if the type is unknown or unsupported, or cannot hold a ROM of this size.
std::unique_ptr<Cartridge> load_cartridge(std::span<const std::uint8_t> rom, std::string_view name);

// The types that `load_cartridge` can make.
std::vector<std::string_view> cartridge_names();

}  // namespace woodgrain::emu
