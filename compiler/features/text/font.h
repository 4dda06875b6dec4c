// Characters of three pixels by five rows, in cells four wide, so that twelve fit the two players' 48 pixels.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace woodgrain::compiler::text {

constexpr int cell_width = 4;
constexpr std::size_t glyph_rows = 5;
constexpr std::size_t most_characters = 12;

// A nibble for each row, from the top. Its leftmost pixel parts it from the character before.
using Glyph = std::array<std::uint8_t, glyph_rows>;

// `-1` in one cell, so that -128 takes three places like any other byte.
constexpr Glyph minus_one{0b0001, 0b0001, 0b1101, 0b0001, 0b0001};

std::optional<Glyph> glyph_of(char character);
// Those besides the capitals, the digits and the space.
std::string font_signs();

}  // namespace woodgrain::compiler::text
