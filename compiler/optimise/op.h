// An instruction as the passes see it: small, with its operand sorted by what may be assumed about it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "compiler/ir/program.h"
#include "compiler/optimise/analysis/range.h"

namespace woodgrain::compiler::opt {

using ir::BlockId;
using isa::Mnemonic;
using isa::Mode;

// Sets of registers and flags. Z and N go together, as nearly every instruction sets both.
enum class Registers : std::uint8_t {
    none = 0,
    a = 1,
    x = 2,
    y = 4,
    zero_and_sign = 8,
    carry = 16,
    overflow = 32,
    axy = a | x | y,
    flags = zero_and_sign | carry | overflow,
    all = axy | flags,
};
constexpr Registers operator|(Registers left, Registers right) {
    return Registers(static_cast<std::uint8_t>(static_cast<unsigned>(left) | static_cast<unsigned>(right)));
}
constexpr Registers operator&(Registers left, Registers right) {
    return Registers(static_cast<std::uint8_t>(static_cast<unsigned>(left) & static_cast<unsigned>(right)));
}
constexpr Registers operator-(Registers left, Registers right) {
    return Registers(static_cast<std::uint8_t>(static_cast<unsigned>(left) & ~static_cast<unsigned>(right)));
}
constexpr Registers& operator|=(Registers& left, Registers right) { return left = left | right; }
constexpr bool overlap(Registers left, Registers right) { return (left & right) != Registers::none; }
constexpr bool includes(Registers whole, Registers wanted) { return (whole & wanted) == wanted; }
constexpr std::array<Registers, 3> each_register{Registers::a, Registers::x, Registers::y};

// A cell is a byte of console RAM below the stack, and goes by its address.
constexpr int first_cell = 0x80;
constexpr int last_cell = 0xF5;

class Cells {
public:
    static Cells all() { return Cells(~std::uint64_t{0}, ~std::uint64_t{0}); }
    static Cells between(int first, int last) { return below(last + 1) - below(first); }
    static Cells only(int cell) { return between(cell, cell); }
    Cells() = default;

    bool has(int cell) const { return ((cell < 0xC0 ? lower_ : upper_) >> (cell & 63) & 1) != 0; }
    bool is_empty() const { return (lower_ | upper_) == 0; }
    Cells operator|(Cells other) const { return Cells(lower_ | other.lower_, upper_ | other.upper_); }
    Cells operator&(Cells other) const { return Cells(lower_ & other.lower_, upper_ & other.upper_); }
    Cells operator-(Cells other) const { return Cells(lower_ & ~other.lower_, upper_ & ~other.upper_); }
    bool operator==(const Cells&) const = default;

    template <typename Visit>
    void for_each(const Visit& visit) const {
        for (std::uint64_t rest = lower_; rest != 0; rest &= rest - 1) visit(0x80 + std::countr_zero(rest));
        for (std::uint64_t rest = upper_; rest != 0; rest &= rest - 1) visit(0xC0 + std::countr_zero(rest));
    }

private:
    explicit Cells(std::uint64_t lower, std::uint64_t upper) : lower_(lower), upper_(upper) {}
    static std::uint64_t ones(int count) {
        return count <= 0 ? 0 : count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
    }
    static Cells below(int cell) { return Cells(ones(cell - 0x80), ones(cell - 0xC0)); }

    std::uint64_t lower_ = 0;
    std::uint64_t upper_ = 0;
};

enum class Place : std::uint8_t {
    none,
    number,  // an immediate whose value is known
    symbol,  // one that only the assembler knows
    cell,
    array,  // cells, by an index
    rom,
    hardware,  // a chip, cartridge RAM or the stack: every access stays, in its order, and none reaches a cell
    anywhere,  // the same, but it may reach any cell
};

// What a mnemonic does, whatever its operand.
struct Behaviour {
    Registers reads = Registers::none;
    Registers writes = Registers::none;
    bool loads = false;
    bool stores = false;
    bool is_pinned = false;  // it has an effect that is not tracked, such as on the stack
};

struct Op {
    using Kind = ir::Instruction::Kind;

    Kind kind = Kind::machine;
    Mnemonic mnemonic = Mnemonic::nop;
    Mode mode = Mode::implied;
    Place place = Place::none;
    bool drops_return = false;
    Range index;                       // what its index register is known to lie within
    std::uint8_t result_limit = 0xFF;  // of a call: the most that it leaves in A
    std::int32_t key = 0;              // the operand's value or else a number for its text; the callee; the assembly
    std::uint32_t spelling = 0;        // in Graph's operands, or 0 for a plain number
    ir::Origin source;

    bool is(Mnemonic wanted) const { return kind == Kind::machine && mnemonic == wanted; }
    bool is(Mnemonic wanted, Place at) const { return is(wanted) && place == at; }
    bool is_call() const { return kind == Kind::call; }
    BlockId callee() const { return static_cast<BlockId>(key); }
    bool has_operand_of(const Op& other) const { return mode == other.mode && key == other.key; }
    bool does_the_same_as(const Op& other) const {
        return kind == other.kind && mnemonic == other.mnemonic && has_operand_of(other) &&
               result_limit == other.result_limit;
    }

    // The same operand under another mnemonic.
    Op as(Mnemonic other) const;
    // A cell as the start of an array. It goes by its address, since a name may bring limits for the index.
    Op with_index(Mode indexed) const {
        return {.mnemonic = mnemonic, .mode = indexed, .place = Place::array, .key = key, .source = source};
    }
    // These keep only the source.
    Op implied(Mnemonic other) const { return {.mnemonic = other, .source = source}; }
    Op with_number(Mnemonic other, int number) const {
        return {
            .mnemonic = other, .mode = Mode::immediate, .place = Place::number, .key = number & 0xFF, .source = source};
    }

    // The rest are for machine instructions.
    Registers index_register() const;
    Behaviour behaviour() const;
    // Those that its operand may be.
    Cells cells() const { return cells_for(index); }
    Cells cells_for(Range indexes) const;
    // Whether it can go if nothing needs the registers and flags that it writes.
    bool only_writes_registers() const;
    // Whether it acts at the very cycle of its write.
    bool is_strobe() const;
    int size() const { return kind == Kind::call ? 3 : isa::size_of(mode); }
    int cycles() const;
};

// Each of these is for one register.
struct RegisterMnemonics {
    Mnemonic load, store, compare;
};
RegisterMnemonics mnemonics_for(Registers one_register);
// The register that lda, ldx or ldy loads, and so on; none for other instructions.
Registers loaded_register(const Op& op);
Registers stored_register(const Op& op);
Registers compared_register(const Op& op);
bool is_transfer(const Op& op);
inline bool sets_carry(const Op& op) { return op.is(Mnemonic::clc) || op.is(Mnemonic::sec); }

// Whether the first two load a number into A and store it.
bool assigns_constant(std::span<const Op> ops);

Registers flag_tested_by(Mnemonic branch);

}  // namespace woodgrain::compiler::opt
