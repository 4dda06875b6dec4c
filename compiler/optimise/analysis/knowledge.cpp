// Questions, and what is lost where paths meet. knowledge_steps.cpp has what instructions and branches teach.
#include "compiler/optimise/analysis/knowledge.h"

#include <algorithm>

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

std::size_t slot_of(int address) { return static_cast<std::size_t>(address - first_cell); }

// Bits that only follow from a range that is growing would hold it back.
Byte widened(Byte before, Byte after, std::optional<int> limit) {
    if (!limit) return before == after ? after : Byte{};
    if (before.range == after.range) return after;
    const auto [low, high] = after.range;
    const int likely_high = high < *limit ? *limit - 1 : high == *limit ? *limit : 0xFF;
    const Range range = Range::between(low == before.range.low ? low : std::min<int>(low, 1),
                                       high == before.range.high ? high : likely_high);
    return {range, after.bits.joined(Bits::of(range))};
}

}  // namespace

Byte Knowledge::cell(int address) const {
    const std::size_t slot = slot_of(address);
    return Byte::of(Range::between(cells_.least[slot], 0xFF - cells_.headroom[slot]),
                    {cells_.zeros[slot], cells_.ones[slot]});
}

void Knowledge::set_cell(int address, Byte value) {
    const std::size_t slot = slot_of(address);
    cells_.least[slot] = value.range.low;
    cells_.headroom[slot] = static_cast<std::uint8_t>(0xFF - value.range.high);
    cells_.zeros[slot] = value.bits.zeros;
    cells_.ones[slot] = value.bits.ones;
}

Byte Knowledge::value_of(const Op& op) const {
    switch (op.place) {
        case Place::none: return value_of(Registers::a);
        case Place::number: return Byte::of(Range::only(op.key));
        case Place::cell: return cell(op.key);
        default: return held(Registers::a).element == Element::of(op) ? value_of(Registers::a) : Byte{};
    }
}

bool Knowledge::holds(Registers one_register, const Op& op) const {
    const Held& value = held(one_register);
    if (op.place == Place::cell && value.cells.has(op.key)) return true;
    if (op.place == Place::cell || op.place == Place::number)
        return range_of(one_register).is_known() && range_of(one_register) == range_of(op);
    return op.place != Place::none && value.element == Element::of(op);
}

Registers Knowledge::holder_of(const Op& op) const {
    const auto* const holder =
        std::find_if(each_register.begin(), each_register.end(), [&](Registers one) { return holds(one, op); });
    return holder != each_register.end() ? *holder : Registers::none;
}

bool Knowledge::are_equal(Registers one_register, Registers another) const {
    const Held& one = held(one_register);
    const Held& other = held(another);
    return overlap(one.twins, another) || !(one.cells & other.cells).is_empty() ||
           (one.value.range.is_known() && one.value.range == other.value.range);
}

bool Knowledge::flags_follow(const Op& op) const {
    if (op.place == Place::cell && op.key == flags_cell_) return true;
    return std::any_of(each_register.begin(), each_register.end(),
                       [&](Registers one) { return flags_follow(one) && holds(one, op); });
}

Registers Knowledge::changed_by(const Op& op) const {
    const Behaviour does = op.behaviour();
    Registers kept = Registers::none;
    const auto keep_if = [&](bool is_kept, Registers registers) { kept |= is_kept ? registers : Registers::none; };
    if (const Registers loaded = loaded_register(op); loaded != Registers::none) {
        keep_if(holds(loaded, op), loaded);
        keep_if(flags_follow(op), Registers::zero_and_sign);
    } else if (is_transfer(op)) {
        keep_if(are_equal(does.reads, does.writes & Registers::axy), Registers::axy);
        keep_if(flags_follow(does.reads), Registers::zero_and_sign);
    } else if (const Registers compared = compared_register(op); compared != Registers::none) {
        const bool is_repeated = has_compared(compared, op);
        keep_if(is_repeated || (carry_.is_known() && calculate(op).carry == carry_), Registers::carry);
        keep_if((is_repeated && comparison_.set_zero) || (range_of(op).is(0) && flags_follow(compared)),
                Registers::zero_and_sign);
    } else if (op.is(clc) || op.is(sec)) {
        keep_if(carry_.is(op.is(sec) ? 1 : 0), Registers::carry);
    } else if (op.is(and_) || op.is(ora) || op.is(eor)) {
        const Bits a = value_of(Registers::a).bits;
        const Bits mask = value_of(op).bits;
        const int changed = op.is(and_) ? a.possible() & ~mask.ones : mask.possible() & ~(op.is(ora) ? a.ones : 0);
        const bool keeps_a = changed == 0;
        keep_if(keeps_a, Registers::a);
        keep_if(keeps_a && flags_follow(Registers::a), Registers::zero_and_sign);
    } else if (op.is(adc) || op.is(sbc)) {
        keep_if(is_binary() && range_of(op).is(0) && carry_.is(op.is(sbc) ? 1 : 0), Registers::a | Registers::carry);
    }
    return does.writes - kept;
}

std::optional<bool> Knowledge::takes(Mnemonic branch) const {
    const Registers tested = flag_tested_by(branch);
    const Range zero_or_sign = branch == beq || branch == bne ? zero_ : sign_;
    const Range flag = tested == Registers::carry ? carry_ : tested == Registers::overflow ? overflow_ : zero_or_sign;
    if (!flag.is_known()) return std::nullopt;
    return flag.is(1) == (branch == bcs || branch == beq || branch == bmi || branch == bvs);
}

void Knowledge::forget(Registers registers) {
    if (overlap(registers, Registers::axy)) {
        for (const Registers one : each_register) {
            Held& value = held(one);
            value.twins = value.twins - registers;
            if (overlap(registers, value.element.index)) value.element = {};
            if (overlap(registers, one)) value = {};
        }
        flags_follow_ = flags_follow_ - registers;
    }
    if (overlap(registers, Registers::zero_and_sign)) {
        zero_ = sign_ = Range::either_bit();
        flags_follow_ = Registers::none;
        flags_cell_ = 0;
        comparison_.set_zero = false;
    }
    if (overlap(registers, Registers::carry)) carry_ = Range::either_bit();
    if (overlap(registers, Registers::overflow)) overflow_ = Range::either_bit();
    if (overlap(registers, Registers::carry | comparison_.left)) comparison_ = {};
    if (overlap(registers, bit_test_.shown_by)) bit_test_ = {};
}

void Knowledge::forget(const Storage& storage) {
    forget(storage.registers);
    forget_cells(storage.cells, Registers::none);
    decimal_ = decimal_.joined(usual_decimal_);
}

// The registers in `unharmed` have the value that is being written, so they stay equal to whatever they were.
void Knowledge::forget_cells(Cells cells, Registers unharmed) {
    if (cells.is_empty()) return;
    if (cells == Cells::all()) {
        cells_ = {};
    } else {
        cells.for_each([&](int address) { set_cell(address, {}); });
    }
    for (const Registers one : each_register) {
        if (overlap(unharmed, one)) continue;
        Held& value = held(one);
        value.cells = value.cells - cells;
        if (value.element.place != Place::array) continue;
        const Op element{.place = Place::array, .key = value.element.key};
        if (!(element.cells_for(range_of(value.element.index)) & cells).is_empty()) value.element = {};
    }
    bit_test_.cells = bit_test_.cells - cells;
    if (flags_cell_ != 0 && cells.has(flags_cell_)) flags_cell_ = 0;
    if (comparison_.place == Place::cell && cells.has(comparison_.key)) comparison_ = {};
    if (comparison_.stepped_cell != 0 && cells.has(comparison_.stepped_cell))
        comparison_.stepped_cell = comparison_.step = 0;
}

bool Knowledge::join(const Knowledge& other) {
    const Knowledge before = *this;
    const CellValues their_cells = other.cells_;
    for (std::size_t i = 0; i < cells_.least.size(); ++i) {
        cells_.least[i] = std::min(cells_.least[i], their_cells.least[i]);
        cells_.headroom[i] = std::min(cells_.headroom[i], their_cells.headroom[i]);
        cells_.zeros[i] &= their_cells.zeros[i];
        cells_.ones[i] &= their_cells.ones[i];
    }
    for (const Registers one : each_register) {
        Held& mine = held(one);
        const Held& theirs = other.held(one);
        mine = {mine.cells & theirs.cells, mine.element == theirs.element ? mine.element : Element{},
                mine.value.joined(theirs.value), mine.twins & theirs.twins};
    }
    if (comparison_ != other.comparison_) comparison_ = {};
    if (bit_test_ != other.bit_test_) bit_test_ = {};
    if (flags_cell_ != other.flags_cell_) flags_cell_ = 0;
    flags_follow_ = flags_follow_ & other.flags_follow_;
    carry_ = carry_.joined(other.carry_);
    zero_ = zero_.joined(other.zero_);
    sign_ = sign_.joined(other.sign_);
    overflow_ = overflow_.joined(other.overflow_);
    decimal_ = decimal_.joined(other.decimal_);
    return *this != before;
}

bool Knowledge::widen(const Knowledge& other, std::optional<int> limit) {
    const Knowledge before = *this;
    if (!join(other)) return false;
    for (int address = first_cell; address <= last_cell; ++address)
        set_cell(address, widened(before.cell(address), cell(address), limit));
    for (const Registers one : each_register) held(one).value = widened(before.value_of(one), value_of(one), limit);
    return true;
}

}  // namespace woodgrain::compiler::opt
