// The loops that draw 48 pixels from the two players, three close copies each, and the tables that they read.
//
// A loop has a table for each of its six columns, and a script that gives the row for each scanline and ends in 0.
// So a row that comes twice is stored once, and whatever stands at the same place can share a loop.
#pragma once

#include <array>
#include <deque>
#include <string>

#include "compiler/features/text/content.h"
#include "compiler/features/text/listing.h"

namespace woodgrain::compiler::text {

// What a loop does with its twelve spare cycles.
enum class Extra { nothing, row_colours, score_bars };

struct LoopKind {
    Bank bank{1};
    int left = 0;  // from 32 to 80; with bars, from 54 to 60
    Extra extra = Extra::nothing;

    bool operator==(const LoopKind&) const = default;
};

// Call `loop` with `start` in A. It finishes that scanline, takes another to place the players, draws, and returns
// within 18 cycles of the next.
struct Drawing {
    static constexpr int cycles_to_wsync = 16;

    std::string loop;
    int start = 0;
};

// For each column, the five bytes of RAM that hold it; or nothing.
using ColumnBuffers = std::array<std::string, column_count>;

class RowLoops {
public:
    Drawing add(LoopKind kind, const std::vector<Row>& scanlines);
    // A loop of its own, since its rows must keep their numbers. `script` counts them from 0.
    Drawing add_buffered(LoopKind kind, std::vector<Row> rows, std::span<const std::size_t> script,
                         ColumnBuffers buffers);

    // Near enough to choose a bank by.
    int bytes_in(Bank bank) const;
    void write(Listing& out) const;

    struct Loop {
        std::string name;
        LoopKind kind;
        std::vector<Row> rows;  // numbered from 1
        std::vector<std::uint8_t> script;
        ColumnBuffers buffers;
    };

private:
    Loop& new_loop(LoopKind kind);

    std::deque<Loop> loops_;
};

}  // namespace woodgrain::compiler::text
