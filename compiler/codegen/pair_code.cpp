#include "compiler/codegen/pair_code.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "compiler/codegen/context.h"
#include "compiler/codegen/pair_routines.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

constexpr std::size_t high_part = 0;
constexpr std::size_t low_part = 1;

// Whether each byte can be an instruction's operand.
bool is_two_operands(const Value& pair) {
    return pair.kind == Value::Kind::pair && pair.parts[high_part].is_simple() && pair.parts[low_part].is_simple();
}

bool is_one_byte(const Value& pair) { return pair.kind == Value::Kind::pair && pair.parts[high_part].known() == 0; }

bool goes_byte_by_byte(const Value& pair) {
    return pair.kind == Value::Kind::pair_arithmetic && pair.op != Operator::multiply && pair.op != Operator::divide &&
           pair.op != Operator::wide_divide;
}

// How far a product or a quotient shifts its first side, or 0 if it is no shift.
int shift_count(const Value& pair) {
    const bool scales =
        pair.kind == Value::Kind::pair_arithmetic && (pair.op == Operator::multiply || pair.op == Operator::divide);
    if (!scales || !is_one_byte(pair.parts[1])) return 0;
    const auto amount = static_cast<unsigned>(pair.parts[1].parts[low_part].known().value_or(0));
    return std::has_single_bit(amount) ? std::countr_zero(amount) : 0;
}

// Whether storing to `place` could change `value`. Nothing reaches a `var` but by its name.
bool may_read(const Value& value, const Value& place, int var_length) {
    return value.contains([&](const Value& part) {
        if (part.kind == Value::Kind::call) return true;
        if (part.kind != Value::Kind::load && part.kind != Value::Kind::indexed) return false;
        if (part.kind == place.kind && part.parts == place.parts) return part.operand == place.operand;
        if (var_length == 0 || !part.operand.value || !place.operand.value) return true;
        return std::abs(*part.operand.value - *place.operand.value) < var_length;
    });
}

}  // namespace

PairCode::PairCode(Context& context)
    : context_(context), out_(context.out), values_(context.values), scratch_(at(out_.program().scratch[0])) {}

void PairCode::push() {
    for (const isa::Mnemonic mnemonic : {tya, pha, txa, pha}) out_.emit(mnemonic);
}

// The optimiser can't tell that a store to an element spares the index, so it would load that again.
Argument PairCode::operand(const Value& simple) {
    if (simple.kind != Value::Kind::indexed) return values_.argument_for(simple);
    const Value* last = std::exchange(index_in_x_, simple.parts.data());
    return last != nullptr && *last == simple.parts[0] && !simple.helper ? at_x(simple.operand)
                                                                         : values_.argument_for(simple);
}

void PairCode::load(const Value& pair) {
    if (pair.kind == Value::Kind::pair) return load_bytes(pair);
    if (pair.kind == Value::Kind::sign_extension) {
        const ir::BlockId done = out_.new_block();
        values_.load_a(pair.parts[0]);
        out_.emit(ldy, immediate(0));
        out_.emit(tax);
        out_.branch(bpl, done);
        out_.emit(dey);
        return out_.place(done);
    }
    if (pair.kind == Value::Kind::widened) {
        values_.load_a(pair.parts[0]);
        widen_4_4(context_);
        return out_.emit(tax);
    }
    if (goes_byte_by_byte(pair)) {
        combine(pair.op, pair.parts[0], pair.parts[1], LowByte::to_x, nullptr, pair.is_decimal);
        return out_.emit(tay);
    }
    if (shift_count(pair) == 0) return load_scaled(pair);
    shift(pair, scratch_);
    out_.emit(tay);
    out_.emit(ldx, scratch_);
}

void PairCode::load_bytes(const Value& pair) {
    const Value& high = pair.parts[high_part];
    const Value& low = pair.parts[low_part];
    if (pair.is_element_pair()) {
        out_.emit(ldy, values_.argument_for(high));
        out_.emit(lda, at_x(low.operand));
        return out_.emit(tax);
    }
    if (high.is_plain()) {
        values_.load_x(low);
        return out_.emit(ldy, values_.argument_for(high));
    }
    values_.load_a(high);
    out_.emit(low.is_plain() ? tay : pha);
    values_.load_x(low);
    if (low.is_plain()) return;
    out_.emit(pla);
    out_.emit(tay);
}

void PairCode::load_byte(const Value& byte_of_pair) {
    const Value& pair = byte_of_pair.parts[0];
    const bool wants_high = byte_of_pair.kind == Value::Kind::high_byte;
    if (wants_high && goes_byte_by_byte(pair))
        return combine(pair.op, pair.parts[0], pair.parts[1], LowByte::dropped, nullptr, pair.is_decimal);
    load(pair);
    out_.emit(wants_high ? tya : txa);
}

void PairCode::combine(Operator op, const Value& left, const Value& right, LowByte low, const Value* place,
                       bool is_decimal) {
    if (!is_two_operands(right)) {
        const bool may_swap = op != Operator::subtract && op != Operator::greater_equal && is_two_operands(left) &&
                              values_.are_independent(left, right);
        if (may_swap) return combine(op, right, left, low, place, is_decimal);
        return combine_with_registers(op, left, right, low, place, is_decimal);
    }
    const bool is_in_registers = !is_two_operands(left) && !is_one_byte(left);
    const auto uses_x = [](const Value& pair) { return !pair.parts[high_part].is_plain(); };
    const bool waits_on_stack = low == LowByte::to_x && (uses_x(right) || (!is_in_registers && uses_x(left)));
    if (is_in_registers) load(left);
    is_in_registers ? out_.emit(txa) : values_.load_a(left.parts[low_part]);
    index_in_x_ = nullptr;
    if (is_decimal) out_.emit(sed);
    start_chain(out_, op, operand(right.parts[low_part]));
    if (low == LowByte::stored) out_.emit(sta, operand(*place));
    if (low == LowByte::to_x) out_.emit(waits_on_stack ? pha : tax);
    is_in_registers ? out_.emit(tya) : out_.emit(lda, operand(left.parts[high_part]));
    continue_chain(out_, op, operand(right.parts[high_part]));
    if (is_decimal) out_.emit(cld);
    if (!waits_on_stack) return;
    for (const isa::Mnemonic mnemonic : {tay, pla, tax, tya}) out_.emit(mnemonic);
}

// The right side's high byte is still in Y afterwards.
void PairCode::combine_with_registers(Operator op, const Value& left, const Value& right, LowByte low,
                                      const Value* place, bool is_decimal, bool takes_one_more) {
    const bool can_wait = left.kind == Value::Kind::pair && left.parts[high_part].is_plain() &&
                          left.parts[low_part].is_plain() && values_.are_independent(left, right);
    if (!can_wait) {
        load(left);
        push();
    }
    load(right);
    out_.emit(stx, scratch_);
    can_wait ? values_.load_a(left.parts[low_part]) : out_.emit(pla);
    if (is_decimal) out_.emit(sed);
    if (takes_one_more) out_.emit(clc);
    takes_one_more ? continue_chain(out_, op, scratch_) : start_chain(out_, op, scratch_);
    index_in_x_ = nullptr;
    if (low == LowByte::stored) out_.emit(sta, operand(*place));
    if (low == LowByte::to_x) out_.emit(tax);
    out_.emit(sty, scratch_);
    can_wait ? values_.load_a(left.parts[high_part]) : out_.emit(pla);
    continue_chain(out_, op, scratch_);
    if (is_decimal) out_.emit(cld);
}

// Leaves the high byte in A, and the low one in `low`.
void PairCode::shift(const Value& scaling, const Argument& low) {
    const Value& source = scaling.parts[0];
    const int count = shift_count(scaling);
    const bool multiplies = scaling.op == Operator::multiply;
    const bool has_sign = !multiplies && scaling.signs.left;
    if (!has_sign && (is_one_byte(source) || (source.kind == Value::Kind::pair && is_two_operands(source)))) {
        values_.load_a(source.parts[low_part]);
        out_.emit(sta, low);
        values_.load_a(source.parts[high_part]);
    } else {
        load(source);
        if (has_sign) round_towards_zero(out_, count);
        out_.emit(stx, low);
        out_.emit(tya);
    }
    for (int i = 0; i < count; ++i) {
        if (has_sign) out_.emit(cmp, immediate(Operand::hex(0x80)));  // copies the sign into the carry
        multiplies ? out_.emit(asl, low) : out_.emit(has_sign ? ror : lsr);
        multiplies ? out_.emit(rol) : out_.emit(ror, low);
    }
}

void PairCode::load_scaled(const Value& scaling) {
    const Value& right = scaling.parts[1];
    load(scaling.parts[0]);
    const bool by_byte = is_one_byte(right);
    if (by_byte && right.parts[low_part].is_plain()) {
        values_.load_a(right.parts[low_part]);
    } else if (by_byte) {
        push();
        values_.load_a(right.parts[low_part]);
        out_.emit(sta, scratch_);
        for (const isa::Mnemonic mnemonic : {pla, tax, pla, tay}) out_.emit(mnemonic);
        out_.emit(lda, scratch_);
    } else if (right.kind == Value::Kind::pair && std::ranges::all_of(right.parts, &Value::is_plain)) {
        out_.emit(stx, scratch_);
        out_.emit(tya);
        load(right);
    } else {
        push();
        load(right);
        out_.emit(pla);
        out_.emit(sta, scratch_);
        out_.emit(pla);
    }
    if (scaling.op == Operator::multiply) return multiply_pair(context_, by_byte);
    divide_pair(context_, by_byte, scaling.signs);
    if (scaling.op == Operator::wide_divide) out_.emit(sta, remainder_place(context_));
}

void PairCode::store(const Value& place) {
    const Value& high = place.parts[high_part];
    const Value& low = place.parts[low_part];
    if (low.is_plain()) {
        out_.emit(stx, at(low.operand));
        return out_.emit(sty, at(high.operand));
    }
    low.is_simple() ? out_.emit(txa) : push();
    const Argument low_element = values_.argument_for(low);
    if (!low.is_simple()) out_.emit(pla);
    out_.emit(sta, low_element);
    out_.emit(low.is_simple() ? tya : pla);
    out_.emit(sta, at_x(high.operand));
}

// A byte that is added to a pair touches its high byte only when it carries.
bool PairCode::change_in_place(const Value& place, const Value& value) {
    const bool adds = value.op == Operator::add;
    const bool is_sum =
        value.kind == Value::Kind::pair_arithmetic && (adds || value.op == Operator::subtract) && !value.is_decimal;
    if (!is_sum || value.parts[0] != place || !values_.are_independent(place, value.parts[1])) return false;
    const Value& amount = value.parts[1];
    const bool is_signed = amount.kind == Value::Kind::sign_extension;
    if (!is_one_byte(amount) && !(is_signed && adds)) return false;
    const Value& high = place.parts[high_part];
    const Value& low = place.parts[low_part];
    const Value& byte = amount.parts.back();
    const ir::BlockId done = out_.new_block();
    if (byte.known() == 1) {
        adds ? values_.step(low, true) : values_.load_a(low);
        out_.branch(bne, done);
        values_.step(high, adds);
        out_.place(done);
        if (!adds) values_.step(low, false);
        return true;
    }
    if (is_signed) {
        const ir::BlockId positive = out_.new_block();
        values_.load_with_flags(byte);
        out_.branch(bpl, positive);
        values_.step(high, false);
        out_.place(positive);
    } else if (adds && !byte.is_simple()) {
        values_.load_a(byte);
    }
    const bool is_loaded = is_signed || (adds && !byte.is_simple());
    start_chain(out_, value.op, is_loaded ? values_.argument_for(low) : values_.load_pair(low, byte));
    out_.emit(sta, values_.argument_for(low));
    out_.branch(adds ? bcc : bcs, done);
    values_.step(high, adds);
    out_.place(done);
    return true;
}

void PairCode::assign(const bound::AssignPair& assignment) {
    const Value& place = assignment.place;
    const Value& value = assignment.value;
    const int var_length = assignment.var_length;
    const Value& high = place.parts[high_part];
    const Value& low = place.parts[low_part];
    const bool is_direct = is_two_operands(place) && high.operand != low.operand;
    if (is_direct && value.kind == Value::Kind::pair && !(value.is_element_pair() && !is_two_operands(value))) {
        const bool is_low_first = may_read(value.parts[low_part], high, var_length);
        if (!is_low_first || !may_read(value.parts[high_part], low, var_length)) {
            for (const std::size_t part : {is_low_first ? low_part : high_part, is_low_first ? high_part : low_part}) {
                if (value.parts[part] != place.parts[part]) values_.assign(place.parts[part], value.parts[part]);
            }
            return;
        }
    }
    if (is_direct && change_in_place(place, value)) return;
    // The low byte is stored first, so no high byte that is still to be read may lie there.
    const auto is_spoilt = [&](const Value& side) {
        return side.kind == Value::Kind::pair && may_read(side.parts[high_part], low, var_length);
    };
    const int count = shift_count(value);
    const bool can_store_early = is_direct && std::ranges::none_of(value.parts, is_spoilt);
    if (count == 1 && is_direct && value.parts[0] == place && (value.op == Operator::multiply || !value.signs.left)) {
        const bool multiplies = value.op == Operator::multiply;
        out_.emit(multiplies ? asl : lsr, values_.argument_for(multiplies ? low : high));
        return out_.emit(multiplies ? rol : ror, values_.argument_for(multiplies ? high : low));
    }
    if (can_store_early && goes_byte_by_byte(value)) {
        combine(value.op, value.parts[0], value.parts[1], LowByte::stored, &low, value.is_decimal);
    } else if (can_store_early && count > 0 && low.is_plain() && low.operand.value < 0x100) {
        shift(value, at(low.operand));
    } else {
        load(value);
        return store(place);
    }
    out_.emit(sta, operand(high));
}

void PairCode::branch(const Value& comparison, ir::BlockId if_true, ir::BlockId if_false) {
    const Value* left = &comparison.parts[0];
    const Value* right = &comparison.parts[1];
    Operator op = comparison.op;
    // Where one side may be negative and the other past 32767, the signed one goes second, so its sign stays in Y.
    const bool is_mixed = comparison.signs.left != comparison.signs.right;
    if (is_mixed && comparison.signs.left) {
        std::swap(left, right);
        if (op != Operator::equal) {
            op = op == Operator::greater ? Operator::greater_equal : Operator::greater;
            std::swap(if_true, if_false);
        }
    }
    if (op == Operator::equal && !is_mixed && is_two_operands(*right)) {
        const bool is_in_registers = !is_two_operands(*left);
        if (is_in_registers) load(*left);
        is_in_registers ? out_.emit(txa) : values_.load_a(left->parts[low_part]);
        const bool is_zero = is_one_byte(*right) && right->parts[low_part].known() == 0 && !is_in_registers;
        if (is_zero) {
            out_.emit(ora, values_.argument_for(left->parts[high_part]));
            return out_.branch(beq, if_true, if_false);
        }
        out_.emit(cmp, values_.argument_for(right->parts[low_part]));
        out_.branch(bne, if_false);
        is_in_registers ? out_.emit(tya) : values_.load_a(left->parts[high_part]);
        out_.emit(cmp, values_.argument_for(right->parts[high_part]));
        return out_.branch(beq, if_true, if_false);
    }
    if (op == Operator::equal) {
        combine_with_registers(Operator::bit_xor, *left, *right, LowByte::to_x, nullptr, false);
        out_.branch(bne, if_false);
        out_.emit(txa);
        if (!is_mixed) return out_.branch(beq, if_true, if_false);
        out_.branch(bne, if_false);
        out_.emit(tya);
        return out_.branch(bpl, if_true, if_false);
    }
    if (is_mixed || op == Operator::greater) {
        combine_with_registers(Operator::greater_equal, *left, *right, LowByte::dropped, nullptr, false,
                               op == Operator::greater);
    } else {
        combine(op, *left, *right, LowByte::dropped);
    }
    if (comparison.signs.left && !is_mixed) return branch_on_signed_difference(out_, if_true, if_false);
    if (!is_mixed) return out_.branch(bcs, if_true, if_false);
    out_.branch(bcs, if_true);
    out_.emit(tya);
    out_.branch(bmi, if_true, if_false);
}

}  // namespace woodgrain::compiler
