// What each instruction and each branch teaches.
#include <algorithm>

#include "compiler/optimise/knowledge.h"

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

// A range that wraps round in part could be anything.
Range wrapped(int low, int high) { return low >> 8 == high >> 8 ? Range::between(low & 0xFF, high & 0xFF) : Range{}; }

Range shifted_by(Range range, int step) { return wrapped(range.low + step, range.high + step); }

Range inverted(Range range) { return Range::between(0xFF - range.high, 0xFF - range.low); }

// If nothing is in both, the path is never taken and any answer will do.
Range within(Range range, Range bounds) {
    const Range both{std::max(range.low, bounds.low), std::min(range.high, bounds.high)};
    return both.low <= both.high ? both : bounds;
}

Range without(Range range, int value) {
    if (range.is_known()) return range;
    return Range::between(range.low + (range.low == value ? 1 : 0), range.high - (range.high == value ? 1 : 0));
}

Range bitwise(Mnemonic mnemonic, Range left, Range right) {
    if (left.is_known() && right.is_known()) {
        return Range::only(mnemonic == and_  ? left.low & right.low
                           : mnemonic == ora ? left.low | right.low
                                             : left.low ^ right.low);
    }
    if (mnemonic == and_) return {0, std::min(left.high, right.high)};
    if (mnemonic == eor && right.is(0xFF)) return inverted(left);
    const int possible_bits = left.possible_bits() | right.possible_bits();
    return Range::between(mnemonic == ora ? std::max(left.low, right.low) : 0, possible_bits);
}

}  // namespace

Knowledge::Result Knowledge::calculate(const Op& op) const {
    const auto sum = [](Range left, Range right, Range carry) {
        const int low = left.low + right.low + carry.low;
        const int high = left.high + right.high + carry.high;
        return Result{wrapped(low, high), Range::between(low >> 8, high >> 8)};
    };
    const Range a = range_of(Parts::a);
    const Range operand = range_of(op);
    const Range shifted_in = op.is(rol) || op.is(ror) ? carry_ : Range::only(0);
    switch (op.mnemonic) {
        case adc:
        case sbc:
            return is_binary() ? sum(a, op.is(adc) ? operand : inverted(operand), carry_)
                               : Result{{}, Range::either_bit()};
        case cmp:
        case cpx:
        case cpy: return sum(range_of(compared_register(op)), inverted(operand), Range::only(1));
        case and_:
        case ora:
        case eor: return {bitwise(op.mnemonic, a, operand), carry_};
        case asl:
        case rol: return sum(operand, operand, shifted_in);
        case lsr:
        case ror:
            return {Range::between(operand.low / 2 + shifted_in.low * 0x80, operand.high / 2 + shifted_in.high * 0x80),
                    operand.is_known() ? Range::only(operand.low % 2) : Range::either_bit()};
        case inc: return {shifted_by(operand, 1), carry_};
        case dec: return {shifted_by(operand, -1), carry_};
        default: return {{}, Range::either_bit()};
    }
}

void Knowledge::run(const Op& op) {
    const Behaviour does = op.behaviour();
    const Parts written = does.writes & Parts::registers;
    switch (op.mnemonic) {
        case lda:
        case ldx:
        case ldy: return load(written, op);
        case lax: load(Parts::a, op); return transfer(Parts::a, Parts::x);
        case asr: modify(op.as(and_)); return modify(op.implied(lsr));
        case anc:
            modify(op.as(and_));
            forget(Parts::carry);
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
        case iny: return set_register(written, shifted_by(range_of(written), 1));
        case dex:
        case dey: return set_register(written, shifted_by(range_of(written), -1));
        case clc:
        case sec:
            forget(Parts::carry);
            carry_ = Range::only(op.is(sec) ? 1 : 0);
            return;
        case sed:
        case cld: decimal_ = Range::only(op.is(sed) ? 1 : 0); return;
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
            if (does.stores) forget_cells(op.cells(), Parts::none);
    }
}

void Knowledge::set_flags(Range result, Parts followed) {
    forget(Parts::zero_and_sign);
    zero_ = Range::between(result.high == 0 ? 1 : 0, result.low == 0 ? 1 : 0);
    sign_ = Range::between(result.low >> 7, result.high >> 7);
    flags_follow_ = followed;
}

void Knowledge::set_register(Parts one_register, Range range) {
    forget(one_register);
    held(one_register).range = range;
    set_flags(range, one_register);
}

void Knowledge::load(Parts one_register, const Op& op) {
    if (holds(one_register, op)) {
        set_flags(range_of(one_register), one_register);
    } else {
        const auto* const other =
            std::find_if(each_register.begin(), each_register.end(), [&](Parts one) { return holds(one, op); });
        other != each_register.end() ? transfer(*other, one_register) : set_register(one_register, range_of(op));
    }
    Held& value = held(one_register);
    const bool keeps_its_value = op.place == Place::symbol || op.place == Place::rom || op.place == Place::array;
    if (op.place == Place::cell) value.cells = value.cells | op.cells();
    if (keeps_its_value && op.index_register() != one_register) value.element = Element::of(op);
}

void Knowledge::transfer(Parts from, Parts to) {
    if (!are_equal(from, to)) {
        forget(to);
        held(to) = held(from);
    }
    held(to).cells = held(from).cells = held(to).cells | held(from).cells;
    held(to).twins |= from;
    held(from).twins |= to;
    set_flags(range_of(from), from | to);
}

void Knowledge::store(Parts one_register, const Op& op) {
    Parts equal = one_register;
    for (const Parts one : each_register) equal |= are_equal(one_register, one) ? one : Parts::none;
    forget_cells(op.place == Place::array ? op.cells_for(range_of(op.index_register())) : op.cells(), equal);
    if (op.place == Place::array) held(one_register).element = Element::of(op);
    if (op.place != Place::cell) return;
    set_cell(op.key, range_of(one_register));
    for (const Parts one : each_register) {
        if (overlap(equal, one)) held(one).cells = held(one).cells | op.cells();
    }
}

void Knowledge::compare(Parts one_register, const Op& op) {
    const Result result = calculate(op);
    set_flags(result.value, range_of(op).is(0) ? one_register : Parts::none);
    carry_ = result.carry;
    comparison_ = {};
    if (op.place == Place::number || op.place == Place::cell)
        comparison_ = {.left = one_register, .place = op.place, .set_zero = true, .key = op.key};
}

void Knowledge::modify(const Op& op) {
    const Behaviour does = op.behaviour();
    const Result result = calculate(op);
    const bool steps_compared = (op.is(inc, Place::cell) || op.is(dec, Place::cell)) &&
                                comparison_.place == Place::number && holds(comparison_.left, op);
    const int bits = op.is(and_)  ? possible_bits() & range_of(op).possible_bits()
                     : op.is(asl) ? possible_bits() << 1
                                  : 0xFF;
    forget(does.writes);
    carry_ = result.carry;
    if (!does.stores) {
        set_register(Parts::a, result.value);
        held(Parts::a).possible_bits = static_cast<std::uint8_t>(bits);
        // A decimal sum does not set Z and N from its result.
        if (!is_binary() && (op.is(adc) || op.is(sbc))) forget(Parts::zero_and_sign);
        return;
    }
    forget_cells(op.place == Place::array ? op.cells_for(range_of(op.index_register())) : op.cells(), Parts::none);
    if (op.place != Place::cell) return;
    set_cell(op.key, result.value);
    set_flags(result.value, Parts::none);
    flags_cell_ = op.key;
    if (!steps_compared) return;
    comparison_.stepped_cell = op.key;
    comparison_.step = op.is(inc) ? 1 : -1;
}

void Knowledge::narrow(Parts one_register, Range range) {
    range = within(range_of(one_register), range);
    if (const std::uint8_t bits = held(one_register).possible_bits; range.low > 0 && std::has_single_bit(bits))
        range = Range::only(bits);
    if (range == range_of(one_register)) return;
    held(one_register).cells.for_each([&](int address) { set_cell(address, within(cell(address), range)); });
    for (const Parts one : each_register) {
        if (one != one_register && are_equal(one_register, one)) held(one).range = within(range_of(one), range);
    }
    held(one_register).range = range;
}

void Knowledge::narrow_compared(Mnemonic branch) {
    const Parts left = comparison_.left;
    const Range right = comparison_.place == Place::cell ? cell(comparison_.key) : Range::only(comparison_.key);
    if (branch == bcs) narrow(left, {right.low, 0xFF});
    if (branch == bcc) narrow(left, Range::between(0, std::max(right.high - 1, 0)));
    if (comparison_.set_zero) {
        if (branch == bcc) zero_ = Range::only(0);
        if (branch == beq) carry_ = Range::only(1);
        if (branch == beq) narrow(left, right);
        if (branch == bne && right.is_known()) narrow(left, without(range_of(left), right.low));
    }
    const int stepped = comparison_.stepped_cell;
    if (stepped != 0) set_cell(stepped, within(cell(stepped), shifted_by(range_of(left), comparison_.step)));
}

void Knowledge::learn_taken(Mnemonic branch) {
    const Range flag = Range::only(branch == bcs || branch == beq || branch == bmi || branch == bvs ? 1 : 0);
    if (comparison_.left != Parts::none) narrow_compared(branch);
    const Parts tested = flag_tested_by(branch);
    if (tested == Parts::carry) carry_ = flag;
    if (tested == Parts::overflow) overflow_ = flag;
    if (tested != Parts::zero_and_sign) return;
    (branch == beq || branch == bne ? zero_ : sign_) = flag;
    const Range result = branch == beq   ? Range{0, 0}
                         : branch == bne ? Range{1, 0xFF}
                         : branch == bmi ? Range{0x80, 0xFF}
                                         : Range{0, 0x7F};
    for (const Parts one : each_register) {
        if (flags_follow(one)) narrow(one, result);
    }
    if (flags_cell_ != 0) set_cell(flags_cell_, within(cell(flags_cell_), result));
}

}  // namespace woodgrain::compiler::opt
