// What is certain at one point of the program: what each register, flag and cell may be, and which are equal.
#pragma once

#include <array>
#include <optional>

#include "compiler/optimise/effects.h"

namespace woodgrain::compiler::opt {

class Knowledge {
public:
    explicit Knowledge(bool may_be_decimal = true)
        : decimal_(Range::between(0, may_be_decimal ? 1 : 0)), usual_decimal_(decimal_) {}

    Byte value_of(Parts one_register) const { return held(one_register).value; }
    // Of its operand, or of A for a shift that has none.
    Byte value_of(const Op& op) const;
    Range range_of(Parts one_register) const { return value_of(one_register).range; }
    Range range_of(const Op& op) const { return value_of(op).range; }
    Cells cells_in(Parts one_register) const { return held(one_register).cells; }

    Range carry() const { return carry_; }
    bool is_binary() const { return decimal_.is(0); }
    bool is_decimal() const { return decimal_.is(1); }
    // Whether the register has the value of the op's operand.
    bool holds(Parts one_register, const Op& op) const;
    // The first of A, X and Y that does, if any.
    Parts holder_of(const Op& op) const;
    // Whether the carry is from comparing the register with the op's operand.
    bool has_compared(Parts one_register, const Op& op) const {
        return comparison_.left == one_register && comparison_.place == op.place && comparison_.key == op.key;
    }
    bool are_equal(Parts one_register, Parts another) const;
    // Whether Z and N are as loading that would leave them.
    bool flags_follow(Parts one_register) const { return overlap(flags_follow_, one_register); }
    bool flags_follow(const Op& op) const;
    // The registers and flags that the op would leave with other values than they have.
    Parts changed_by(const Op& op) const;
    std::optional<bool> takes(Mnemonic branch) const;
    // The value that an op which works on A would leave there.
    Range result_of(const Op& op) const { return calculate(op).value.range; }

    // `op` is a machine instruction.
    void run(const Op& op);
    void learn_taken(Mnemonic branch);
    void learn_within(Parts one_register, Range range);
    void learn_cleared(Cells cells);
    void forget(Parts parts);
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
        Parts index = Parts::none;

        static Element of(const Op& op) { return {op.key, op.place, op.index_register()}; }
        bool operator==(const Element&) const = default;
    };
    struct Held {
        Cells cells;
        Element element;
        Byte value;
        Parts twins = Parts::none;

        bool operator==(const Held&) const = default;
    };
    // The comparison that the carry came from, while neither side has changed.
    struct Comparison {
        Parts left = Parts::none;
        Place place = Place::none;
        bool set_zero = false;  // Z and N are still from it too
        std::int32_t key = 0;
        int stepped_cell = 0;  // was equal to `left`, and has since been changed by `step`
        int step = 0;

        bool operator==(const Comparison&) const = default;
    };
    // The latest test of some bits of a value that these cells have: by `and`, `lsr` or `bit`.
    struct Probe {
        Cells cells;
        int mask = 0;
        Parts shown_by = Parts::none;

        bool operator==(const Probe&) const = default;
    };
    struct Result {
        Byte value;
        Range carry;
    };

    Held& held(Parts one_register) { return registers_[static_cast<std::size_t>(one_register) / 2]; }
    const Held& held(Parts one_register) const { return registers_[static_cast<std::size_t>(one_register) / 2]; }
    Byte cell(int address) const;
    void set_cell(int address, Byte value);
    void narrow_cell(int address, Byte value) { set_cell(address, cell(address).within(value)); }
    Result calculate(const Op& op) const;
    void load(Parts one_register, const Op& op);
    void transfer(Parts from, Parts to);
    void store(Parts one_register, const Op& op);
    void compare(Parts one_register, const Op& op);
    void modify(const Op& op);
    void test_top_bits(const Op& op);
    void step_and_subtract(const Op& op);
    void set_register(Parts one_register, Byte value);
    void set_flags(Range result, Parts followed);
    void forget_cells(Cells cells, Parts unharmed);
    void narrow_probed(int mask, int bits);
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
    Probe probe_;
    int flags_cell_ = 0;  // Z and N follow it
    Parts flags_follow_ = Parts::none;
    Range carry_ = Range::either_bit();
    Range zero_ = Range::either_bit();
    Range sign_ = Range::either_bit();
    Range overflow_ = Range::either_bit();
    Range decimal_;
    Range usual_decimal_;
};

}  // namespace woodgrain::compiler::opt
