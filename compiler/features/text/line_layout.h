// Where a line's characters fall among the six columns of two cells each.
#pragma once

#include <array>

#include "compiler/features/text/content.h"

namespace woodgrain::compiler::text {

// The glyph's row for each scanline. A screen has room to double them all; the score's place has not.
constexpr std::array<std::size_t, 10> screen_scanlines{0, 0, 1, 1, 2, 2, 3, 3, 4, 4};
constexpr std::array<std::size_t, 7> caption_scanlines{0, 1, 1, 2, 3, 3, 4};

struct LineLayout {
    int left = 0;  // of the first column, on the screen
    std::array<Cell, most_characters> cells;
    std::vector<Row> rows;  // of the characters that never change

    // Those with a digit in them, which must be put together in RAM.
    std::vector<std::size_t> changing_columns() const;
};

// Centres the line to the pixel, in such a way that the fewest columns change.
LineLayout centre_line(const Line& line);
// Centres it to the nearest cell, for a loop that can't be moved.
LineLayout centre_in_cells(const Line& line);

}  // namespace woodgrain::compiler::text
