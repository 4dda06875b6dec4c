// Decides which columns of a table share a byte. Sharing saves a byte for each row, but taking a column out of
// its byte costs instructions, so this finds the split with the fewest bytes of both.
#pragma once

#include <span>
#include <vector>

namespace woodgrain::compiler::animation {

struct ColumnShape {
    std::vector<int> values;  // from -128 to 255
    bool is_flag = false;     // only tested against 0, so any bit will do
    bool has_base = false;    // an address is added to it, which is free only if it has a byte to itself
    bool stands_alone = false;
};

// A value is ((byte & mask) >> shift) + bias.
struct BitField {
    std::size_t column = 0;
    int bias = 0;
    int shift = 0;  // may be negative
    int mask = 0xFF;
    bool needs_mask = false;

    int encode(int value) const;
};

using PackedByte = std::vector<BitField>;

struct Packing {
    std::vector<PackedByte> bytes;
    int cost = 0;  // in bytes of ROM
};

// For up to about 14 columns of one length.
Packing pack_columns(std::span<const ColumnShape> columns);

}  // namespace woodgrain::compiler::animation
