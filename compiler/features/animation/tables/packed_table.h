// A table of named columns that the engine reads with its row in Y. A column that never varies is an immediate, and
// the others share bytes as far as that pays. A byte reaches ROM only when code reads it, in that code's bank.
#pragma once

#include "compiler/codegen/emitter.h"
#include "compiler/features/animation/plan.h"
#include "compiler/features/animation/tables/bit_packing.h"

namespace woodgrain::compiler::animation {

// clang-format off
enum class Column {
    ticks, dx, dy, look, look_page, held_look, held_look_page, sound,                          // of steps
    next, sequel,                                                                              // on a fixed route
    animation, is_first, is_last, is_alone, loops, has_then, has_own_speed,                    // on a steered one
    shape_low, shape_high, height, colour_low, colour_high, part_x, part_y, mirror, has_more,  // of looks
    first, last, start, page, passes, flags, then,                                             // of animations
};
// clang-format on

class PackedTable {
public:
    // `page` is the byte that will hold the page's number, if there are several.
    PackedTable(std::string name, Pages pages, Operand page)
        : name_(std::move(name)), pages_(std::move(pages)), page_(std::move(page)) {}

    void add(Column column, std::vector<int> values);
    void add_flag(Column column, std::vector<int> values);
    // Each value is the low byte of `base` plus an offset.
    void add_offsets(Column column, Operand base, std::vector<int> offsets);
    // Bytes that only the assembler can work out.
    void add_symbols(Column column, std::vector<Operand> bytes);
    // After the last column. Gives the bytes of the table and of the code that unpacks it.
    int pack();
    // Once packed.
    int size() const { return pages_.row_count() * static_cast<int>(packing_.bytes.size()); }
    // Its pages fill these banks in turn, by that many bytes each. Any that are left stay with their readers.
    void spill_into(std::span<const Bank> banks, int bytes_each);

    // Whether the column is there, and is not all 0.
    bool has(Column column) const;
    bool varies(Column column) const;
    // Puts the column's value in A, and sets Z by it. Keeps X and Y. A test fails where Y breaks `limit`.
    void load(Emitter& out, Column column, const ir::Limit* limit = nullptr) const;

private:
    struct Contents {
        Column column;
        ColumnShape shape;
        Operand base;
        std::vector<Operand> symbols;

        Operand whole_byte(std::size_t row) const;
        bool varies() const;
    };

    const Contents& contents(Column column) const;
    void load_byte(Emitter& out, const PackedByte& byte, const ir::Limit* limit) const;

    std::string name_;
    Pages pages_;
    Operand page_;
    std::vector<Contents> columns_;  // those that vary come first, once packed
    Packing packing_;
    std::vector<Bank> homes_;  // by page
};

// Adds the table wg_animation_NAME to the bank that code is being written in.
Operand add_lookup_table(Emitter& out, const std::string& name, std::vector<Operand> bytes);
std::vector<Operand> as_operands(std::span<const int> values);

}  // namespace woodgrain::compiler::animation
