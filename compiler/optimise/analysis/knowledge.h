// What is certain at one point of the program: what each register, flag and cell may be, and which are equal.
#pragma once

#include <array>
#include <optional>

#include "compiler/optimise/analysis/effects.h"

namespace woodgrain::compiler::opt {

class Knowledge {
public:
    explicit Knowledge(bool may_be_decimal = true)
        : decimal_(Range::between(0, may_be_decimal ? 1 : 0)), usual_decimal_(decimal_) {}

    Byte value_of(Registers one_register) const { return held(one_register).value; }
    // Of its operand, or of A for a shift that has none.
    Byte value_of(const Op& op) const;
    Range range_of(Registers one_register) const { return value_of(one_register).range; }
    Range range_of(const Op& op) const { return value_of(op).range; }
    Cells cells_in(Registers one_register) const { return held(one_register).cells; }

    Range carry() const { return carry_; }
    bool is_binary() const { return decimal_.is(0); }
    bool is_decimal() const { return decimal_.is(1); }
    // Whether the register has the value of the op's operand.
    bool holds(Registers one_register, const Op& op) const;
    // The first of A, X and Y that does, if any.
    Registers holder_of(const Op& op) const;
    // Whether the carry is from comparing the register with the op's operand.
    bool has_compared(Registers one_register, const Op& op) const {
        return comparison_.left == one_register && comparison_.place == op.place && comparison_.key == op.key;
    }
    bool are_equal(Registers one_register, Registers another) const;
    // Whether Z and N are as loading that would leave them.
    bool flags_follow(Registers one_register) const { return overlap(flags_follow_, one_register); }
    bool flags_follow(const Op& op) const;
    // The registers and flags that the op would leave with other values than they have.
    Registers changed_by(const Op& op) const;
    std::optional<bool> takes(Mnemonic branch) const;
    // The value that an op which works on A would leave there.
    Range result_of(const Op& op) const { return calculate(op).value.range; }

    // `op` is a machine instruction.
    void run(const Op& op);
    void learn_taken(Mnemonic branch);
    void learn_within(Registers one_register, Range range);
    void learn_cleared(Cells cells);
    void forget(Registers registers);
    void forget(const Storage& storage);

    // Keeps what both know. True if that is less than before.
    bool join(const Knowledge& other);
    // The same at the start of a loop, where a range that grows goes straight to the loop's likely `limit`.
    // Without one, nothing stays known of a value that changes.
    bool widen(const Knowledge& other, std::optional<int> limit);

    bool operator==(const Knowledge&) const = default;

private:
    // An operand that is not a cell, but keeps its value: a symbol, a byte of ROM, an element of an array.
    struct Element {
        std::int32_t key = 0;
        Place place = Place::none;
        Registers index = Registers::none;

        static Element of(const Op& op) { return {op.key, op.place, op.index_register()}; }
        bool operator==(const Element&) const = default;
    };
    struct Held {
        Cells cells;
        Element element;
        Byte value;
        Registers twins = Registers::none;

        bool operator==(const Held&) const = default;
    };
    // The comparison that the carry came from, while neither side has changed.
    struct Comparison {
        Registers left = Registers::none;
        Place place = Place::none;
        bool set_zero = false;  // Z and N are still from it too
        std::int32_t key = 0;
        int stepped_cell = 0;  // was equal to `left`, and has since been changed by `step`
        int step = 0;

        bool operator==(const Comparison&) const = default;
    };
    // The latest test of some bits of a value that these cells have: by `and`, `lsr` or `bit`.
    struct BitTest {
        Cells cells;
        int mask = 0;
        Registers shown_by = Registers::none;

        bool operator==(const BitTest&) const = default;
    };
    struct Result {
        Byte value;
        Range carry;
    };

    Held& held(Registers one_register) { return registers_[static_cast<std::size_t>(one_register) / 2]; }
    const Held& held(Registers one_register) const { return registers_[static_cast<std::size_t>(one_register) / 2]; }
    Byte cell(int address) const;
    void set_cell(int address, Byte value);
    void narrow_cell(int address, Byte value) { set_cell(address, cell(address).within(value)); }
    Result calculate(const Op& op) const;
    void load(Registers one_register, const Op& op);
    void transfer(Registers from, Registers to);
    void store(Registers one_register, const Op& op);
    void compare(Registers one_register, const Op& op);
    void modify(const Op& op);
    void test_top_bits(const Op& op);
    void step_and_subtract(const Op& op);
    void set_register(Registers one_register, Byte value);
    void set_flags(Range result, Registers followed);
    void forget_cells(Cells cells, Registers unharmed);
    void narrow_tested_bits(int mask, int bits);
    void narrow_compared(Mnemonic branch);

    // Arrays of bytes rather than one of Bytes, so that a join is a few vector instructions. 0 claims nothing.
    struct CellValues {
        std::array<std::uint8_t, 0x80> least{};
        std::array<std::uint8_t, 0x80> headroom{};  // 255 less the most
        std::array<std::uint8_t, 0x80> zeros{};
        std::array<std::uint8_t, 0x80> ones{};

        bool operator==(const CellValues&) const = default;
    };

    CellValues cells_;
    std::array<Held, 3> registers_{};
    Comparison comparison_;
    BitTest bit_test_;
    int flags_cell_ = 0;  // Z and N follow it
    Registers flags_follow_ = Registers::none;
    Range carry_ = Range::either_bit();
    Range zero_ = Range::either_bit();
    Range sign_ = Range::either_bit();
    Range overflow_ = Range::either_bit();
    Range decimal_;
    Range usual_decimal_;
};

}  // namespace woodgrain::compiler::opt
