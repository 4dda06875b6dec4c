// Questions, and what is lost where paths meet. knowledge_steps.cpp has what instructions and branches teach.
#include "compiler/optimise/knowledge.h"

#include <algorithm>

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

std::size_t slot_of(int address) { return static_cast<std::size_t>(address - first_cell); }

Range widened(Range before, Range after, int limit) {
    const int low = after.low == before.low ? after.low : std::min<int>(after.low, 1);
    const int likely_high = after.high < limit ? limit - 1 : after.high == limit ? limit : 0xFF;
    return Range::between(low, after.high == before.high ? after.high : likely_high);
}

}  // namespace

Range Knowledge::cell(int address) const {
    return Range::between(cell_least_[slot_of(address)], 0xFF - cell_headroom_[slot_of(address)]);
}

void Knowledge::set_cell(int address, Range range) {
    cell_least_[slot_of(address)] = range.low;
    cell_headroom_[slot_of(address)] = static_cast<std::uint8_t>(0xFF - range.high);
}

Range Knowledge::range_of(const Op& op) const {
    switch (op.place) {
        case Place::none: return range_of(Parts::a);
        case Place::number: return Range::only(op.key);
        case Place::cell: return cell(op.key);
        default: return held(Parts::a).element == Element::of(op) ? range_of(Parts::a) : Range{};
    }
}

int Knowledge::possible_bits() const {
    const Held& a = held(Parts::a);
    return a.range.is_known() ? a.range.low : a.possible_bits & a.range.possible_bits();
}

bool Knowledge::holds(Parts one_register, const Op& op) const {
    const Held& value = held(one_register);
    if (op.place == Place::cell && value.cells.has(op.key)) return true;
    if (op.place == Place::cell || op.place == Place::number)
        return value.range.is_known() && value.range == range_of(op);
    return op.place != Place::none && value.element == Element::of(op);
}

bool Knowledge::are_equal(Parts one_register, Parts another) const {
    const Held& one = held(one_register);
    const Held& other = held(another);
    return overlap(one.twins, another) || !(one.cells & other.cells).is_empty() ||
           (one.range.is_known() && one.range == other.range);
}

bool Knowledge::flags_follow(const Op& op) const {
    if (op.place == Place::cell && op.key == flags_cell_) return true;
    return std::any_of(each_register.begin(), each_register.end(),
                       [&](Parts one) { return flags_follow(one) && holds(one, op); });
}

Parts Knowledge::changed_by(const Op& op) const {
    const Behaviour does = op.behaviour();
    Parts kept = Parts::none;
    const auto keep_if = [&](bool is_kept, Parts parts) { kept |= is_kept ? parts : Parts::none; };
    if (const Parts loaded = loaded_register(op); loaded != Parts::none) {
        keep_if(holds(loaded, op), loaded);
        keep_if(flags_follow(op), Parts::zero_and_sign);
    } else if (is_transfer(op)) {
        keep_if(are_equal(does.reads, does.writes & Parts::registers), Parts::registers);
        keep_if(flags_follow(does.reads), Parts::zero_and_sign);
    } else if (const Parts compared = compared_register(op); compared != Parts::none) {
        const bool is_repeated = has_compared(compared, op);
        keep_if(is_repeated || (carry_.is_known() && calculate(op).carry == carry_), Parts::carry);
        keep_if((is_repeated && comparison_.set_zero) || (range_of(op).is(0) && flags_follow(compared)),
                Parts::zero_and_sign);
    } else if (op.is(clc) || op.is(sec)) {
        keep_if(carry_.is(op.is(sec) ? 1 : 0), Parts::carry);
    } else if (op.is(and_) || op.is(ora) || op.is(eor)) {
        const Range mask = range_of(op);
        const bool keeps_a = op.is(and_) ? mask.is_known() && (possible_bits() & ~mask.low) == 0 : mask.is(0);
        keep_if(keeps_a, Parts::a);
        keep_if(keeps_a && flags_follow(Parts::a), Parts::zero_and_sign);
    } else if (op.is(adc) || op.is(sbc)) {
        keep_if(is_binary() && range_of(op).is(0) && carry_.is(op.is(sbc) ? 1 : 0), Parts::a | Parts::carry);
    }
    return does.writes - kept;
}

std::optional<bool> Knowledge::takes(Mnemonic branch) const {
    const Parts tested = flag_tested_by(branch);
    const Range zero_or_sign = branch == beq || branch == bne ? zero_ : sign_;
    const Range flag = tested == Parts::carry ? carry_ : tested == Parts::overflow ? overflow_ : zero_or_sign;
    if (!flag.is_known()) return std::nullopt;
    return flag.is(1) == (branch == bcs || branch == beq || branch == bmi || branch == bvs);
}

void Knowledge::forget(Parts parts) {
    if (overlap(parts, Parts::registers)) {
        for (const Parts one : each_register) {
            Held& value = held(one);
            value.twins = value.twins - parts;
            if (overlap(parts, value.element.index)) value.element = {};
            if (overlap(parts, one)) value = {};
        }
        flags_follow_ = flags_follow_ - parts;
    }
    if (overlap(parts, Parts::zero_and_sign)) {
        zero_ = sign_ = Range::either_bit();
        flags_follow_ = Parts::none;
        flags_cell_ = 0;
        comparison_.set_zero = false;
    }
    if (overlap(parts, Parts::carry)) carry_ = Range::either_bit();
    if (overlap(parts, Parts::overflow)) overflow_ = Range::either_bit();
    if (overlap(parts, Parts::carry | comparison_.left)) comparison_ = {};
}

void Knowledge::forget(const Storage& storage) {
    forget(storage.parts);
    forget_cells(storage.cells, Parts::none);
    decimal_ = decimal_.joined(usual_decimal_);
}

// The registers in `unharmed` have the value that is being written, so they stay equal to whatever they were.
void Knowledge::forget_cells(Cells cells, Parts unharmed) {
    if (cells.is_empty()) return;
    if (cells == Cells::all()) {
        cell_least_ = cell_headroom_ = {};
    } else {
        cells.for_each([&](int address) { set_cell(address, {}); });
    }
    for (const Parts one : each_register) {
        if (overlap(unharmed, one)) continue;
        Held& value = held(one);
        value.cells = value.cells - cells;
        if (value.element.place != Place::array) continue;
        const Op element{.place = Place::array, .key = value.element.key};
        if (!(element.cells_for(range_of(value.element.index)) & cells).is_empty()) value.element = {};
    }
    if (flags_cell_ != 0 && cells.has(flags_cell_)) flags_cell_ = 0;
    if (comparison_.place == Place::cell && cells.has(comparison_.key)) comparison_ = {};
    if (comparison_.stepped_cell != 0 && cells.has(comparison_.stepped_cell))
        comparison_.stepped_cell = comparison_.step = 0;
}

bool Knowledge::join(const Knowledge& other) {
    const Knowledge before = *this;
    for (std::size_t i = 0; i < cell_least_.size(); ++i) {
        cell_least_[i] = std::min(before.cell_least_[i], other.cell_least_[i]);
        cell_headroom_[i] = std::min(before.cell_headroom_[i], other.cell_headroom_[i]);
    }
    for (const Parts one : each_register) {
        Held& mine = held(one);
        const Held& theirs = other.held(one);
        mine = {mine.cells & theirs.cells, mine.element == theirs.element ? mine.element : Element{},
                mine.range.joined(theirs.range), mine.twins & theirs.twins,
                static_cast<std::uint8_t>(mine.possible_bits | theirs.possible_bits)};
    }
    if (comparison_ != other.comparison_) comparison_ = {};
    if (flags_cell_ != other.flags_cell_) flags_cell_ = 0;
    flags_follow_ = flags_follow_ & other.flags_follow_;
    carry_ = carry_.joined(other.carry_);
    zero_ = zero_.joined(other.zero_);
    sign_ = sign_.joined(other.sign_);
    overflow_ = overflow_.joined(other.overflow_);
    decimal_ = decimal_.joined(other.decimal_);
    return *this != before;
}

bool Knowledge::widen(const Knowledge& other, int limit) {
    const Knowledge before = *this;
    if (!join(other)) return false;
    for (int address = first_cell; address <= last_cell; ++address)
        set_cell(address, widened(before.cell(address), cell(address), limit));
    for (const Parts one : each_register) held(one).range = widened(before.range_of(one), range_of(one), limit);
    return true;
}

}  // namespace woodgrain::compiler::opt
