// Where a game's variables lie on the SaveKey.
//
// Variables that the same `save`s name are a group, and each group has two copies. A header says which groups have been
// saved, and which copy of each is the good one. `save` writes the other copy, and only then a new header. There are
// two headers too, written in turn, and the later of those that are whole counts. So power may fail at any moment.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "compiler/isa/operand.h"
#include "compiler/syntax/expr.h"

namespace woodgrain::compiler::saves {

inline constexpr int chip_size = 0x8000;
inline constexpr int page_size = 64;  // one write can't leave its page
inline constexpr int header_size = 5;
inline constexpr std::size_t most_groups = 8;

// A byte of RAM, or some bits of one, which has a byte on the chip.
struct Cell {
    Operand address;
    int mask = 0xFF;
    bool is_lone_bit = false;         // whose place in its byte may differ from build to build
    SymbolId local = SymbolId::none;  // since locals share bytes

    bool operator==(const Cell&) const = default;
};

// A `save` or a `load`.
struct Transfer {
    bool is_save = true;
    Span where;
    std::vector<Cell> cells;
};

// Cells that lie together, within a page, in both copies.
struct Stretch {
    int group_bit = 0;
    std::array<int, 2> copies{};
    std::vector<Cell> cells;
};

class Record {
public:
    // Throws InputError if there are too many groups, or at `where` if it runs off the chip.
    Record(const std::vector<Transfer>& transfers, int first_address, Span where);

    int first_address() const { return first_address_; }
    int size() const { return end_ - first_address_; }
    const std::array<int, 2>& headers() const { return headers_; }
    // Two bytes that tell its headers from an empty chip's, another game's, or those of another layout.
    int mark() const { return 1 + static_cast<int>(hash_ % 254); }
    int key() const { return 1 + static_cast<int>(hash_ / 254 % 254); }

    std::vector<Stretch> stretches_of(const Transfer& transfer) const;

private:
    struct Place {
        Cell cell;
        int group_bit = 0;
        std::array<int, 2> copies{};
    };

    int take_header();

    int first_address_;
    int end_;
    std::array<int, 2> headers_{};
    std::vector<Place> places_;
    std::uint32_t hash_ = 0;
};

}  // namespace woodgrain::compiler::saves
