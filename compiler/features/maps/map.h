// A checked map: its blocks, and how the program uses it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/isa/operand.h"
#include "compiler/syntax/expr.h"
#include "compiler/targets/cartridges/cartridge.h"

namespace woodgrain::compiler::maps {

constexpr int longest_side = 256;

struct Map {
    Word name;
    SymbolId symbol = SymbolId::none;
    Bank bank{1};                       // of its declaration
    std::vector<std::string> rows;      // of '.' and 'X'; none after a mistake
    std::vector<std::uint8_t> colours;  // one for each row of an image

    bool is_scrolled = false;      // a window of it is worked out as the game runs
    bool has_wide_corner = false;  // that window's X or Y may be negative, or over 255
    bool is_tested = false;        // so is one of its blocks

    int width() const { return static_cast<int>(rows.front().size()); }
    int height() const { return static_cast<int>(rows.size()); }
    bool is_lit(int x, int y) const;
    // `count` blocks from there, with those beyond the map dark.
    std::string blocks(int x, int y, int count) const;
    // The same as a number, with the leftmost block highest.
    int bits(int x, int y, int count) const;
    // Of the nearest row. Every colour that reaches the ROM comes from here.
    Operand colour(int y) const;
    // For one of its routines or tables, as `--report` and `profile` show it.
    std::string label(std::string_view part) const;
};

// The byte with its bits in the other order, as PF2 wants them.
int mirrored_bits(int byte);

}  // namespace woodgrain::compiler::maps
