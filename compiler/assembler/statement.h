// A line of assembly: `label operation.suffix operand ; comment`. It is split once, however many passes read it.
#pragma once

#include <cstdint>
#include <string_view>

#include "compiler/assembler/interner.h"
#include "compiler/isa/opcodes.h"

namespace woodgrain::assembler {

// clang-format off
enum class Operation : std::uint8_t {
    none, instruction, macro_call, too_long,
    dc, dv, ds, hex, incbin, align, org, rorg, rend, seg,
    equ, eqm, set, setstr, setsym, subroutine,
    include, incdir, end, endm, mexit, echo, err, list, processor, trace,
    // These give a file its structure, so they are read even while lines are being skipped.
    mac, if_, ifconst, ifnconst, else_, endif, repeat, repend,
};

// What follows the dot in `lda.w`, `dc.b` or `seg.u`.
enum class Suffix : std::uint8_t {
    none, implied, indirect, relative, byte, byte_x, byte_y, word, word_x, word_y,
    long_word, swapped_word, uninitialised, other_processor,
};

// How an operand is written. Its value decides between zero page and absolute.
enum class Syntax : std::uint8_t {
    none, immediate, address, indexed_x, indexed_y, indirect, indirect_x, indirect_y,
};
// clang-format on

constexpr bool is_structural(Operation operation) { return operation >= Operation::mac; }

// A part of a statement's text.
struct Field {
    std::uint16_t begin = 0;
    std::uint16_t end = 0;

    bool empty() const { return begin == end; }
};

// An operand's compiled form, which an OperandPool holds.
struct Operand {
    std::uint32_t first_step = 0;
    std::uint32_t remark = 0;  // 0 if there is nothing wrong
    std::uint16_t step_count = 0;
    Syntax syntax = Syntax::none;
    bool is_compiled = false;
};

class SourceText;

struct Statement {
    const char* characters = nullptr;  // in the file, unless macro arguments or block comments changed the line
    const SourceText* source = nullptr;
    std::uint32_t length = 0;
    int line = 0;
    Field label;
    Field name;  // of the operation, with its suffix
    Field operand;
    TextId label_id = TextId::none;  // none too if the label is joined from parts
    TextId name_id = TextId::none;
    Operation operation = Operation::none;
    isa::Mnemonic mnemonic = isa::Mnemonic::brk;
    Suffix suffix = Suffix::none;
    bool has_parameter = false;  // a `{1}` that no argument has replaced

    // Filled in when the statement first runs.
    Operand compiled;
    std::uint32_t expansion = 0;

    std::string_view text() const { return {characters, length}; }
    std::string_view text(Field field) const { return {characters + field.begin, characters + field.end}; }
    Field field_of(std::string_view part) const {
        const auto begin = static_cast<std::size_t>(part.data() - characters);
        return {static_cast<std::uint16_t>(begin), static_cast<std::uint16_t>(begin + part.size())};
    }
};

// Where a fault is, in a form that is cheap to keep for the many that a later pass clears.
struct Place {
    const Statement* statement = nullptr;
    const Statement* macro_call = nullptr;  // the line of a file that the statement was expanded from
    Field field;
    int main_line = 0;
};

}  // namespace woodgrain::assembler
