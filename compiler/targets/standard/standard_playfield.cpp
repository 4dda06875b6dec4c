// Where a statement's blocks are known, the bytes are changed in place. That is no longer than a call and its
// arguments, many times faster, and often leaves the library out of the ROM.
#include "compiler/targets/standard/standard_playfield.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace woodgrain::compiler {
namespace {

using isa::Mnemonic;
using Ink = ast::Command::Ink;

constexpr int whole_byte = 0xFF;

// What a program's own `pfscroll` routine is given.
int scroll_code(std::string_view direction) {
    static const std::map<std::string_view, int> codes{{"left", 0}, {"right", 1}, {"up", 2},
                                                       {"down", 4}, {"upup", 6},  {"downdown", 8}};
    return codes.at(direction);
}

// Calls a routine that takes a column in A, a row in Y and, if it draws a line, the last column or row in temp3.
void call_within_playfield(Context& context, const std::string& routine) {
    using enum ir::Limit::Subject;
    context.out.call_kernel(routine);
    if (context.messages.is_silenced(Warning::off_playfield)) return;
    const PlayfieldSize size = context.target.kernel->playfield_size(context.checked);
    const auto limit = [&](ir::Limit::Subject subject, std::string_view what, int count) {
        return ir::Limit{.subject = subject,
                         .address = context.checked.address_of("temp3"),
                         .most = count - 1,
                         .message = fmt::format("the playfield has no {} {{}}", what),
                         .hint = fmt::format("its {}s are 0 to {}", what, count - 1)};
    };
    std::vector limits{limit(a, "column", size.columns), limit(y, "row", size.rows)};
    if (routine == "pfhline") limits.push_back(limit(byte, "column", size.columns));
    if (routine == "pfvline") limits.push_back(limit(byte, "row", size.rows));
    context.out.program().checks.arguments[routine] = std::move(limits);
}

}  // namespace

PlayfieldShape PlayfieldShape::of(const CheckedProgram& checked) {
    PlayfieldShape shape;
    if (checked.symbols.find("pfhalfwidth") != nullptr) {
        shape.bytes_in_row = 2;
        shape.is_centred = checked.symbols.find("pfcenter") != nullptr;
    }
    const Symbol* pfres = checked.symbols.find("pfres");
    if (pfres == nullptr || !pfres->operand.value) return shape;

    const bool has_superchip = checked.target.cartridge.has_superchip;
    const int most_rows = (has_superchip ? 128 : 48) / shape.bytes_in_row;
    const int rows = *pfres->operand.value;
    if (rows < 1 || rows > most_rows) {
        throw InputError(pfres->source,
                         fmt::format("`pfres` is {}, but this cartridge has RAM for 1 to {} rows", rows, most_rows),
                         has_superchip || rows < 1 ? "" : "a Superchip holds more: `set romsize 8kSC`");
    }
    shape.pfres = rows;
    return shape;
}

// The TIA shows PF1 from bit 7 and PF2 from bit 0, and the right half is their mirror.
int PlayfieldShape::mask_of(int column) const {
    const bool starts_at_bit_0 = (column / 8 % 2 == 1) != is_centred;
    return starts_at_bit_0 ? 0x01 << column % 8 : 0x80 >> column % 8;
}

// The Superchip is written 128 bytes below where it is read.
Operand playfield_write_port(const Context& context) {
    return context.address("playfield").plus(context.target.cartridge.has_superchip ? -128 : 0);
}

void StandardPlayfield::draw(const bound::Plot& plot) {
    using enum ast::Command::Kind;
    if (draw_known(plot)) return;
    context_.values.load_arguments(plot.arguments);
    context_.out.emit(Mnemonic::ldx, immediate(static_cast<int>(plot.ink)));
    call_within_playfield(context_, plot.shape == pfpixel ? "pfpixel" : plot.shape == pfhline ? "pfhline" : "pfvline");
}

void StandardPlayfield::scroll(std::string_view direction) {
    scrolls_vertically_ = scrolls_vertically_ || (direction != "left" && direction != "right");
    if (context_.checked.runtime.replaces("pf_scrolling.asm")) {
        context_.out.emit(Mnemonic::lda, immediate(scroll_code(direction)));
        context_.out.call_kernel("pfscroll");
    } else {
        context_.out.call_kernel(fmt::format("wg_scroll_{}", direction));
    }
}

Mnemonic StandardPlayfield::test(const Value& column, const Value& row) {
    if (const auto block = known_block(column, row)) {
        context_.out.emit(Mnemonic::lda, at(read_address(offset_of(*block))));
        context_.out.emit(Mnemonic::and_, immediate(Operand::hex(shape_.mask_of(block->column))));
        return Mnemonic::bne;
    }
    context_.values.load_arguments(std::array{column, row});
    call_within_playfield(context_, "pfread");
    return Mnemonic::beq;
}

bool StandardPlayfield::may_show_hidden_row() const {
    const CheckedProgram& checked = context_.checked;
    return scrolls_vertically_ || checked.target.has("PFcolorandheight") ||
           checked.assembly_words.contains("pfscroll") || checked.uses("playfieldpos");
}

std::optional<StandardPlayfield::Block> StandardPlayfield::known_block(const Value& column, const Value& row) const {
    if (context_.checked.runtime.replaces("pf_drawing.asm")) return std::nullopt;
    const Block block{.column = column.known().value_or(-1), .row = row.known().value_or(-1)};
    const bool is_inside =
        block.column >= 0 && block.column < shape_.columns() && block.row >= 0 && block.row < shape_.rows();
    return is_inside ? std::optional(block) : std::nullopt;
}

// A line that ends before it starts is one block.
bool StandardPlayfield::draw_known(const bound::Plot& plot) {
    const std::vector<Value>& arguments = plot.arguments;
    const bool is_vertical = plot.shape == ast::Command::Kind::pfvline;
    const bool is_horizontal = plot.shape == ast::Command::Kind::pfhline;
    const auto first = known_block(arguments[0], arguments[1]);
    const auto last = known_block(arguments[is_horizontal ? 2 : 0], arguments[is_vertical ? 2 : 1]);
    if (!first || !last) return false;
    if (last->row <= first->row) return draw_across(*first, std::max(first->column, last->column), plot.ink);
    draw_down(*first, last->row, plot.ink);
    return true;
}

// Declines a line that would take more bytes than a call.
bool StandardPlayfield::draw_across(Block first, int last_column, Ink ink) {
    std::map<int, int> mask_by_offset;
    for (Block block = first; block.column <= last_column; ++block.column) {
        mask_by_offset[offset_of(block)] |= shape_.mask_of(block.column);
    }
    const auto is_overwritten = [ink](const auto& entry) { return entry.second == whole_byte && ink != Ink::flip; };
    const auto overwritten = std::count_if(mask_by_offset.begin(), mask_by_offset.end(), is_overwritten);
    const auto store_size = context_.target.cartridge.has_superchip ? 3 : 2;
    const auto size = (std::ssize(mask_by_offset) - overwritten) * (2 * store_size + 2) + overwritten * store_size +
                      (overwritten > 0 ? 2 : 0);
    constexpr int size_of_call = 14;
    if (size > size_of_call) return false;

    Emitter& out = context_.out;
    bool holds_fill = false;
    for (const auto& entry : mask_by_offset) {
        const auto [offset, mask] = entry;
        if (!is_overwritten(entry)) {
            out.emit(Mnemonic::lda, at(read_address(offset)));
            apply_ink(mask, ink);
        } else if (!holds_fill) {
            out.emit(Mnemonic::lda, immediate(Operand::hex(ink == Ink::on ? whole_byte : 0)));
        }
        holds_fill = is_overwritten(entry);
        out.emit(Mnemonic::sta, at(write_address(offset)));
    }
    return true;
}

void StandardPlayfield::draw_down(Block first, int last_row, Ink ink) {
    count_down((last_row - first.row) * shape_.bytes_in_row, shape_.bytes_in_row, [&] {
        context_.out.emit(Mnemonic::lda, at_x(read_address(offset_of(first))));
        apply_ink(shape_.mask_of(first.column), ink);
        context_.out.emit(Mnemonic::sta, at_x(write_address(offset_of(first))));
    });
}

void StandardPlayfield::apply_ink(int mask, Ink ink) {
    if (ink == Ink::off) {
        context_.out.emit(Mnemonic::and_, immediate(Operand::hex(mask ^ whole_byte)));
    } else {
        context_.out.emit(ink == Ink::on ? Mnemonic::ora : Mnemonic::eor, immediate(Operand::hex(mask)));
    }
}

void StandardPlayfield::count_down(int first, int step, const std::function<void()>& body) {
    Emitter& out = context_.out;
    out.emit(Mnemonic::ldx, immediate(first));
    const ir::BlockId top = out.new_block();
    out.place(top);
    body();
    for (int i = 0; i < step; ++i) out.emit(Mnemonic::dex);
    out.branch(Mnemonic::bpl, top);
}

Operand StandardPlayfield::read_address(int offset) const { return context_.address("playfield").plus(offset); }

Operand StandardPlayfield::write_address(int offset) const { return playfield_write_port(context_).plus(offset); }

}  // namespace woodgrain::compiler
