#include "compiler/features/maps/map.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler::maps {

bool Map::is_lit(int x, int y) const {
    return x >= 0 && x < width() && y >= 0 && y < height() &&
           rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] == 'X';
}

std::string Map::blocks(int x, int y, int count) const {
    std::string text;
    for (int i = 0; i < count; ++i) text += is_lit(x + i, y) ? 'X' : '.';
    return text;
}

int Map::bits(int x, int y, int count) const {
    int number = 0;
    for (int i = 0; i < count; ++i) number = number * 2 + (is_lit(x + i, y) ? 1 : 0);
    return number;
}

Operand Map::colour(int y) const {
    return Operand::hex(colours[static_cast<std::size_t>(std::clamp(y, 0, height() - 1))]);
}

std::string Map::label(std::string_view part) const { return fmt::format("wg_{}.{}", name.text, part); }

int mirrored_bits(int byte) {
    int mirrored = 0;
    for (int bit = 0; bit < 8; ++bit) mirrored = mirrored * 2 + (byte >> bit & 1);
    return mirrored;
}

}  // namespace woodgrain::compiler::maps
