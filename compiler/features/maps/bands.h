// How a map is stored for the 6502 to read: in bands of rows, each small enough to share a bank with its reader.
//
// A band is a string of nibbles, four blocks to each, in which even rows start on a byte and odd rows half-way through
// one. Shifting a row into place takes up to four steps, but two neighbours then take four between them.
#pragma once

#include "compiler/features/maps/map.h"
#include "compiler/features/maps/writer.h"

namespace woodgrain::compiler::maps {

// A `column` counts nibbles from this many to the left of the map, so that it is never negative.
constexpr int margin_nibbles = 8;

struct Band {
    int first_row = 0;  // even
    int height = 0;
    int stride = 0;           // in nibbles; odd
    std::string nibbles;      // each from 0 to 15
    std::vector<int> starts;  // the nibble at which each row starts, if rows that repeat are stored once
    Bank bank{1};

    bool is_indexed() const { return !starts.empty(); }
    int block_bytes() const { return static_cast<int>(nibbles.size() + 1) / 2; }
    // Then its index needs no high bytes.
    bool fits_page() const { return block_bytes() + margin_nibbles / 2 <= page_size; }
    int size() const { return block_bytes() + (!is_indexed() ? 0 : fits_page() ? height : 2 * height); }
};

std::vector<Band> cut_into_bands(const Map& map, bool has_banks);

// Adds a band's tables, and writes the code that points at its bytes.
class BandPointer {
public:
    // The pointer is that temp and the next. The row counts from the band's first.
    BandPointer(const Writer& emit, const Map& map, const Band& band, int temp, Argument row, Argument column);

    // At the byte that holds that column of that row. X is kept.
    void aim() const;

    // The two halves of that for a band with no index. The first sets the carry if the column is a byte's low nibble.
    void count_bytes() const;
    void add_start(int offset) const;

    // The same for one with an index. The first is needed only once; the second takes the row in Y, and adds A and the
    // carry to its address.
    void set_page() const;
    void look_up() const;

    Argument byte() const { return {isa::Mode::indirect_y, low_.operand}; }
    // Moves on, and jumps to `next`. The carry must be clear.
    void advance(int bytes, ir::BlockId next) const;

private:
    const Writer& emit_;
    const Band& band_;
    Argument low_;
    Argument high_;
    Argument row_;
    Argument column_;
    Operand start_;  // of the first row's margin
    Operand low_bytes_;
    Operand pages_;
};

}  // namespace woodgrain::compiler::maps
