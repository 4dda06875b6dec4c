// A ROM file doesn't say what board it was made for, so the board is guessed from its size and from telltale bytes.
// The guess is Stella 6.7's, right or wrong: a ROM that runs here must run there.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace woodgrain::emu {

// The type's name, which may be one that we cannot run. Empty if no type has this size.
std::string_view detect_cartridge(std::span<const std::uint8_t> rom);

}  // namespace woodgrain::emu
