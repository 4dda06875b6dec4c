// The standard kernel's playfield, which is a bitmap in RAM, and the statements that change or test it.
#pragma once

#include <optional>
#include <vector>

#include "compiler/codegen/context.h"

namespace woodgrain::compiler {

struct PlayfieldShape {
    std::optional<int> pfres;
    int bytes_in_row = 4;
    bool is_centred = false;

    // Throws if the program's pfres does not fit its cartridge.
    static PlayfieldShape of(const CheckedProgram& checked);

    int rows() const { return pfres.value_or(12); }
    int columns() const { return bytes_in_row * 8; }
    int size() const { return rows() * bytes_in_row; }
    // The kernel's index of the top row. It counts bytes, and reaches `last_index` on the hidden row.
    int first_index() const { return last_index + 4 - size(); }
    int mask_of(int column) const;

    static constexpr int last_index = 128;
};

// Where its first byte is written.
Operand playfield_write_port(const Context& context);

class StandardPlayfield {
public:
    StandardPlayfield(Context& context, const PlayfieldShape& shape) : context_(context), shape_(shape) {}

    void draw(const bound::Plot& plot);
    void scroll(std::string_view direction);
    // Gives the branch that is taken if the block is lit.
    isa::Mnemonic test(const Value& column, const Value& row);
    // Whether the statements so far, or any assembly, can bring the hidden row into view.
    bool may_show_hidden_row() const;

private:
    struct Block {
        int column = 0;
        int row = 0;
    };

    // Only if it lies in the playfield, and the library that would otherwise run is ours.
    std::optional<Block> known_block(const Value& column, const Value& row) const;
    int offset_of(Block block) const { return block.row * shape_.bytes_in_row + block.column / 8; }
    bool draw_known(const bound::Plot& plot);
    bool draw_across(Block first, int last_column, ast::Command::Ink ink);
    void draw_down(Block first, int last_row, ast::Command::Ink ink);
    void apply_ink(int mask, ast::Command::Ink ink);
    // Emits `body`, for X from `first` down to 0 in steps of `step`.
    void count_down(int first, int step, const std::function<void()>& body);
    Operand read_address(int offset) const;
    Operand write_address(int offset) const;

    Context& context_;
    PlayfieldShape shape_;
    bool scrolls_vertically_ = false;
};

}  // namespace woodgrain::compiler
