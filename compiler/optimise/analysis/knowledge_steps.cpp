// What each instruction and each branch teaches.
#include <algorithm>

#include "compiler/optimise/analysis/knowledge.h"

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

// A range that wraps round in part could be anything.
Range wrapped(int low, int high) { return low >> 8 == high >> 8 ? Range::between(low & 0xFF, high & 0xFF) : Range{}; }

Range shifted_by(Range range, int step) { return wrapped(range.low + step, range.high + step); }

Range inverted(Range range) { return Range::between(0xFF - range.high, 0xFF - range.low); }

Range without(Range range, int value) {
    if (range.is_known()) return range;
    return Range::between(range.low + (range.low == value ? 1 : 0), range.high - (range.high == value ? 1 : 0));
}

Byte bitwise(Mnemonic mnemonic, Byte left, Byte right) {
    const auto [left_zeros, left_ones] = left.bits;
    const auto [right_zeros, right_ones] = right.bits;
    if (mnemonic == and_)
        return Byte::of({0, std::min(left.range.high, right.range.high)},
                        Bits::with(left_zeros | right_zeros, left_ones & right_ones));
    if (mnemonic == ora)
        return Byte::of({std::max(left.range.low, right.range.low), 0xFF},
                        Bits::with(left_zeros & right_zeros, left_ones | right_ones));
    const int certain = (left_zeros | left_ones) & (right_zeros | right_ones);
    return Byte::of(right.range.is(0xFF) ? inverted(left.range) : Range{},
                    Bits::under(certain, left_ones ^ right_ones));
}

// A step that only turns bit 0 over leaves the others as they were.
Byte stepped(Byte value, int step) {
    const bool only_turns_bit = value.bits.flag(1).is(step > 0 ? 0 : 1);
    const Bits turned = Bits::with(value.bits.zeros ^ 1, value.bits.ones ^ 1);
    return Byte::of(shifted_by(value.range, step), only_turns_bit ? turned : Bits{});
}

}  // namespace

Knowledge::Result Knowledge::calculate(const Op& op) const {
    const auto sum = [](Range left, Range right, Range carry) {
        const int low = left.low + right.low + carry.low;
        const int high = left.high + right.high + carry.high;
        return Result{Byte::of(wrapped(low, high)), Range::between(low >> 8, high >> 8)};
    };
    const Byte a = value_of(Registers::a);
    const auto [operand, bits] = value_of(op);
    const Range shifted_in = op.is(rol) || op.is(ror) ? carry_ : Range::only(0);
    // The 6502 subtracts by adding the inverted operand and the carry, and compares as if the carry were set.
    switch (op.mnemonic) {
        case adc:
        case sbc:
            return is_binary() ? sum(a.range, op.is(adc) ? operand : inverted(operand), carry_)
                               : Result{{}, Range::either_bit()};
        case cmp:
        case cpx:
        case cpy: return sum(range_of(compared_register(op)), inverted(operand), Range::only(1));
        case and_:
        case ora:
        case eor: return {bitwise(op.mnemonic, a, {operand, bits}), carry_};
        case asl:
        case rol: {
            const Bits moved = Bits::with(bits.zeros * 2 + 1 - shifted_in.high, bits.ones * 2 + shifted_in.low);
            return {Byte::of(sum(operand, operand, shifted_in).value.range, moved), bits.flag(0x80)};
        }
        case lsr:
        case ror: {
            const Range halved =
                Range::between(operand.low / 2 + shifted_in.low * 0x80, operand.high / 2 + shifted_in.high * 0x80);
            return {Byte::of(halved, Bits::with(bits.zeros / 2, bits.ones / 2)), bits.flag(1)};
        }
        case inc: return {stepped({operand, bits}, 1), carry_};
        case dec: return {stepped({operand, bits}, -1), carry_};
        default: return {{}, Range::either_bit()};
    }
}

void Knowledge::run(const Op& op) {
    const Behaviour does = op.behaviour();
    const Registers written = does.writes & Registers::axy;
    switch (op.mnemonic) {
        case lda:
        case ldx:
        case ldy: return load(written, op);
        case lax: load(Registers::a, op); return transfer(Registers::a, Registers::x);
        case asr: modify(op.as(and_)); return modify(op.implied(lsr));
        case anc:
            modify(op.as(and_));
            forget(Registers::carry);
            carry_ = sign_;
            return;
        case sta:
        case stx:
        case sty: return store(stored_register(op), op);
        case tax:
        case tay:
        case txa:
        case tya: return transfer(does.reads, written);
        case cmp:
        case cpx:
        case cpy: return compare(compared_register(op), op);
        case inx:
        case iny: return set_register(written, stepped(value_of(written), 1));
        case dex:
        case dey: return set_register(written, stepped(value_of(written), -1));
        case clc:
        case sec:
            forget(Registers::carry);
            carry_ = Range::only(op.is(sec) ? 1 : 0);
            return;
        case sed:
        case cld: decimal_ = Range::only(op.is(sed) ? 1 : 0); return;
        case bit: return test_top_bits(op);
        case isb:
        case dcp: return step_and_subtract(op);
        case adc:
        case sbc:
        case and_:
        case ora:
        case eor:
        case asl:
        case lsr:
        case rol:
        case ror:
        case inc:
        case dec: return modify(op);
        default:
            forget(does.writes);
            if (does.stores) forget_cells(op.cells(), Registers::none);
    }
}

void Knowledge::set_flags(Range result, Registers followed) {
    forget(Registers::zero_and_sign);
    zero_ = Range::between(result.high == 0 ? 1 : 0, result.low == 0 ? 1 : 0);
    sign_ = Range::between(result.low >> 7, result.high >> 7);
    flags_follow_ = followed;
}

void Knowledge::set_register(Registers one_register, Byte value) {
    forget(one_register);
    held(one_register).value = value;
    set_flags(value.range, one_register);
}

void Knowledge::load(Registers one_register, const Op& op) {
    if (holds(one_register, op)) {
        set_flags(range_of(one_register), one_register);
    } else if (const Registers holder = holder_of(op); holder != Registers::none) {
        transfer(holder, one_register);
    } else {
        set_register(one_register, value_of(op));
    }
    Held& value = held(one_register);
    const bool keeps_its_value = op.place == Place::symbol || op.place == Place::rom || op.place == Place::array;
    if (op.place == Place::cell) value.cells = value.cells | op.cells();
    if (keeps_its_value && op.index_register() != one_register) value.element = Element::of(op);
}

void Knowledge::transfer(Registers from, Registers to) {
    if (!are_equal(from, to)) {
        forget(to);
        held(to) = held(from);
    }
    held(to).cells = held(from).cells = held(to).cells | held(from).cells;
    held(to).twins |= from;
    held(from).twins |= to;
    set_flags(range_of(from), from | to);
}

void Knowledge::store(Registers one_register, const Op& op) {
    Registers equal = one_register;
    for (const Registers one : each_register) equal |= are_equal(one_register, one) ? one : Registers::none;
    forget_cells(op.place == Place::array ? op.cells_for(range_of(op.index_register())) : op.cells(), equal);
    if (op.place == Place::array) held(one_register).element = Element::of(op);
    if (op.place != Place::cell) return;
    set_cell(op.key, value_of(one_register));
    for (const Registers one : each_register) {
        if (overlap(equal, one)) held(one).cells = held(one).cells | op.cells();
    }
}

void Knowledge::compare(Registers one_register, const Op& op) {
    const Result result = calculate(op);
    set_flags(result.value.range, range_of(op).is(0) ? one_register : Registers::none);
    forget(Registers::carry);
    carry_ = result.carry;
    if (op.place == Place::number || op.place == Place::cell)
        comparison_ = {.left = one_register, .place = op.place, .set_zero = true, .key = op.key};
}

void Knowledge::modify(const Op& op) {
    const Behaviour does = op.behaviour();
    const Result result = calculate(op);
    const bool steps_compared = (op.is(inc, Place::cell) || op.is(dec, Place::cell)) &&
                                comparison_.place == Place::number && holds(comparison_.left, op);
    const Cells tested = held(Registers::a).cells;
    forget(does.writes);
    carry_ = result.carry;
    if (!does.stores) {
        set_register(Registers::a, result.value);
        if (op.is(and_, Place::number)) bit_test_ = {tested, op.key, Registers::a};
        if (op.is(lsr)) bit_test_ = {tested, 1, Registers::carry};
        // A decimal sum does not set Z and N from its result.
        if (!is_binary() && (op.is(adc) || op.is(sbc))) forget(Registers::zero_and_sign);
        return;
    }
    forget_cells(op.place == Place::array ? op.cells_for(range_of(op.index_register())) : op.cells(), Registers::none);
    if (op.place != Place::cell) return;
    set_cell(op.key, result.value);
    set_flags(result.value.range, Registers::none);
    flags_cell_ = op.key;
    if (!steps_compared) return;
    comparison_.stepped_cell = op.key;
    comparison_.step = op.is(inc) ? 1 : -1;
}

void Knowledge::test_top_bits(const Op& op) {
    const Bits bits = value_of(op).bits;
    forget(Registers::zero_and_sign | Registers::overflow);
    sign_ = bits.flag(0x80);
    overflow_ = bits.flag(0x40);
    if (op.place == Place::cell) bit_test_ = {op.cells(), 0xC0, Registers::zero_and_sign | Registers::overflow};
}

// isb is inc and sbc, and dcp is dec and cmp.
void Knowledge::step_and_subtract(const Op& op) {
    modify(op.as(op.is(isb) ? inc : dec));
    run(op.as(op.is(isb) ? sbc : cmp));
}

void Knowledge::learn_cleared(Cells cells) {
    cells.for_each([&](int address) { set_cell(address, Byte::of(Range::only(0))); });
}

void Knowledge::learn_within(Registers one_register, Range range) {
    Byte value = value_of(one_register).within(Byte::of(range));
    if (const int bits = value.bits.possible(); value.range.low > 0 && std::has_single_bit(static_cast<unsigned>(bits)))
        value = Byte::of(Range::only(bits));
    if (value == value_of(one_register)) return;
    held(one_register).cells.for_each([&](int address) { narrow_cell(address, value); });
    for (const Registers one : each_register) {
        if (one != one_register && are_equal(one_register, one)) held(one).value = value_of(one).within(value);
    }
    held(one_register).value = value;
    if (one_register == bit_test_.shown_by && value.range.is_known())
        narrow_tested_bits(bit_test_.mask, value.range.low);
}

void Knowledge::narrow_tested_bits(int mask, int bits) {
    const Byte value = Byte::of({}, Bits::under(mask, bits));
    bit_test_.cells.for_each([&](int address) { narrow_cell(address, value); });
    for (const Registers one : each_register) {
        if (!(held(one).cells & bit_test_.cells).is_empty()) held(one).value = value_of(one).within(value);
    }
}

void Knowledge::narrow_compared(Mnemonic branch) {
    const Registers left = comparison_.left;
    const Range right = comparison_.place == Place::cell ? cell(comparison_.key).range : Range::only(comparison_.key);
    if (branch == bcs) learn_within(left, {right.low, 0xFF});
    if (branch == bcc) learn_within(left, Range::between(0, std::max(right.high - 1, 0)));
    if (comparison_.place == Place::cell && flag_tested_by(branch) == Registers::carry) {
        const auto [least, most] = range_of(left);
        narrow_cell(comparison_.key,
                    Byte::of(branch == bcs ? Range{0, most} : Range::between(std::min(least + 1, 0xFF), 0xFF)));
    }
    if (comparison_.set_zero) {
        if (branch == bcc) zero_ = Range::only(0);
        if (branch == beq) carry_ = Range::only(1);
        if (branch == beq) learn_within(left, right);
        if (branch == bne && right.is_known()) learn_within(left, without(range_of(left), right.low));
    }
    if (comparison_.stepped_cell != 0)
        narrow_cell(comparison_.stepped_cell, Byte::of(shifted_by(range_of(left), comparison_.step)));
}

void Knowledge::learn_taken(Mnemonic branch) {
    const Range flag = Range::only(branch == bcs || branch == beq || branch == bmi || branch == bvs ? 1 : 0);
    if (comparison_.left != Registers::none) narrow_compared(branch);
    const Registers tested = flag_tested_by(branch);
    if (overlap(tested, bit_test_.shown_by) && branch != beq && branch != bne)
        narrow_tested_bits(tested == Registers::carry      ? 1
                           : tested == Registers::overflow ? 0x40
                                                           : 0x80,
                           flag.low * 0xFF);
    if (tested == Registers::carry) carry_ = flag;
    if (tested == Registers::overflow) overflow_ = flag;
    if (tested != Registers::zero_and_sign) return;
    (branch == beq || branch == bne ? zero_ : sign_) = flag;
    const Range result = branch == beq   ? Range{0, 0}
                         : branch == bne ? Range{1, 0xFF}
                         : branch == bmi ? Range{0x80, 0xFF}
                                         : Range{0, 0x7F};
    for (const Registers one : each_register) {
        if (flags_follow(one)) learn_within(one, result);
    }
    if (flags_cell_ != 0) narrow_cell(flags_cell_, Byte::of(result));
}

}  // namespace woodgrain::compiler::opt
