// Numbers and addresses as the assembly will spell them, with their values where those are known.
#pragma once

#include <optional>
#include <string>

#include "compiler/isa/opcodes.h"

namespace woodgrain::compiler {

struct Operand {
    std::string text;          // an assembler expression that any operator can be applied to once it is bracketed
    std::optional<int> value;  // unknown for an address in ROM, and for a symbol of the program's assembly
    bool is_external = false;  // the latter: it may turn out to be anywhere, the zero page too

    static Operand number(int value);
    static Operand hex(int value);
    static Operand label(std::string name) { return {std::move(name), std::nullopt}; }

    Operand plus(int offset) const;
    Operand low_byte() const;
    Operand high_byte() const;
    // The text, in brackets unless it is one word.
    std::string term() const;

    // Names don't count, since `dim` makes aliases.
    bool operator==(const Operand& other) const { return value ? value == other.value : text == other.text; }
};

// What follows a mnemonic.
struct Argument {
    isa::Mode mode = isa::Mode::implied;
    Operand operand;

    bool operator==(const Argument&) const = default;
};

Argument immediate(Operand operand);
Argument immediate(int value);
Argument at(Operand address);
Argument at_x(Operand base);
Argument at_y(Operand base);  // absolute; the second page mirrors the first, so it wraps as at_x() does

}  // namespace woodgrain::compiler
