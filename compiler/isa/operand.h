// What an instruction or a table's byte holds: a number, or a symbol with an offset and a byte selector.
// The rare operand that is more than that has a formula in the symbol's place. Only the linker makes text of one.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/isa/opcodes.h"

namespace woodgrain::compiler {

class Operand {
public:
    enum class Radix : std::uint8_t { decimal, hexadecimal, binary };

    // The radix is only for whoever reads the assembly.
    static Operand number(int value, Radix radix = Radix::decimal);
    static Operand hex(int value) { return number(value, Radix::hexadecimal); }
    static Operand bits(int value) { return number(value, Radix::binary); }
    static Operand label(std::string name);
    // A symbol of the program's assembly.
    static Operand external(std::string name = {});
    // The address of the instruction that holds the operand.
    static Operand here() { return label("*"); }
    // One of the assembler's operators, applied to one operand or two. The value is left to the assembler.
    static Operand formula(std::string_view sign, std::vector<Operand> operands);

    // A symbol that stands for this operand.
    Operand named(std::string name) const;
    Operand plus(int offset) const;
    Operand low_byte() const { return select(Byte::low); }
    Operand high_byte() const { return select(Byte::high); }

    // The symbol, if the operand is that and nothing more; or else empty.
    std::string_view name() const;
    // Every symbol in it. They last as long as any copy of the operand.
    std::vector<std::string_view> symbols() const;
    bool is_number() const { return base_ == nullptr; }
    Radix radix() const { return radix_; }
    int offset() const { return offset_; }  // from the symbol
    // In the assembler's language.
    std::string text() const;

    // Names don't count where the value is known, since `dim` makes aliases.
    bool operator==(const Operand& other) const;
    struct Hash {
        std::size_t operator()(const Operand& operand) const;
    };

    std::optional<int> value;  // unknown for an address in ROM, and for a symbol of the program's assembly
    bool is_external = false;  // the latter: it may turn out to be anywhere, the zero page too
    bool is_borrowed = false;  // a temp that the compiler uses for itself, and not because the program names it

private:
    enum class Byte : std::uint8_t { whole, low, high };
    struct Base;

    Operand select(Byte byte) const;
    std::string term() const;

    Byte byte_ = Byte::whole;  // of the base plus the offset
    Radix radix_ = Radix::decimal;
    int offset_ = 0;
    std::shared_ptr<const Base> base_;  // shared by all uses of a symbol; null for a number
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

// The instruction in the assembler's language, such as `lda table+1,x`.
std::string spell(isa::Mnemonic mnemonic, const Argument& argument);

}  // namespace woodgrain::compiler
