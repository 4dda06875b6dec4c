// Conditions become branches, and never bytes.
#include <bit>
#include <optional>
#include <utility>

#include "compiler/codegen/arithmetic_code.h"
#include "compiler/codegen/context.h"
#include "compiler/codegen/pair_code.h"
#include "compiler/codegen/pair_routines.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

// Whether the last instruction that works it out sets Z and N from it.
bool leaves_flags(const Value& value) {
    if (value.kind == Value::Kind::arithmetic) return !value.is_decimal && (!is_scaling(value.op) || is_shift(value));
    return value.kind == Value::Kind::constant || value.kind == Value::Kind::load || value.kind == Value::Kind::indexed;
}

// That some bits of one variable are just so.
struct BitPattern {
    const Value* byte = nullptr;
    int mask = 0;
    int bits = 0;
};

// The pattern that is there just when the condition comes out as `outcome`.
std::optional<BitPattern> pattern_for(const Value& condition, bool outcome) {
    if (condition.kind == Value::Kind::inverse) return pattern_for(condition.parts[0], !outcome);
    if (condition.kind == Value::Kind::logical) {
        if ((condition.op == Operator::both) != outcome) return std::nullopt;
        const auto second = pattern_for(condition.parts[1], outcome);
        const auto first = second ? pattern_for(condition.parts[0], outcome) : std::nullopt;
        if (!first || !second || *first->byte != *second->byte || (first->mask & second->mask) != 0)
            return std::nullopt;
        return BitPattern{first->byte, first->mask | second->mask, first->bits | second->bits};
    }
    if (!condition.is_arithmetic(Operator::bit_and)) return std::nullopt;
    const Value& byte = condition.parts[0];
    const int mask = condition.parts[1].known().value_or(0);
    const bool is_variable = byte.kind == Value::Kind::load && byte.operand.value >= 0x80 && byte.operand.value < 0x100;
    if (!is_variable || !std::has_single_bit(static_cast<unsigned>(mask))) return std::nullopt;
    return BitPattern{&byte, mask, outcome ? mask : 0};
}

}  // namespace

void ValueCode::load_with_flags(const Value& value) {
    load_a(value);
    if (!leaves_flags(value)) out_.emit(cmp, immediate(0));
}

void ValueCode::compare(const Value& left, const Value& right) { out_.emit(cmp, load_pair(left, right)); }

void ValueCode::branch(const Value& condition, ir::BlockId if_true, ir::BlockId if_false) {
    if (condition.known()) return out_.jump(*condition.known() != 0 ? if_true : if_false);
    const auto branch_in = [&](ir::BlockId block, const Value& part) {
        out_.place(block);
        branch(part, if_true, if_false);
    };
    switch (condition.kind) {
        case Value::Kind::inverse: return branch(condition.parts[0], if_false, if_true);
        case Value::Kind::comparison:
            return condition.signs.left ? branch_on_signed(condition, if_true, if_false)
                                        : branch_on_comparison(condition, if_true, if_false);
        case Value::Kind::pair_comparison: return PairCode(context_).branch(condition, if_true, if_false);
        case Value::Kind::playfield_test:
        case Value::Kind::virtual_collision: return out_.branch(context_.kernel->test(condition), if_true, if_false);
        case Value::Kind::logical: {
            const bool needs_both = condition.op == Operator::both;
            if (const auto pattern = pattern_for(condition, needs_both)) {
                const Value bits = Value::arithmetic(Operator::bit_and, *pattern->byte, Value::constant(pattern->mask));
                return branch(Value::comparison(needs_both ? Operator::equal : Operator::not_equal, bits,
                                                Value::constant(pattern->bits)),
                              if_true, if_false);
            }
            const ir::BlockId second = out_.new_block();
            branch(condition.parts[0], needs_both ? second : if_true, needs_both ? if_false : second);
            return branch_in(second, condition.parts[1]);
        }
        case Value::Kind::choice: {
            const auto way = [&](const Value& part) {
                return !part.known() ? out_.new_block() : *part.known() != 0 ? if_true : if_false;
            };
            const ir::BlockId first = way(condition.parts[1]);
            const ir::BlockId second = way(condition.parts[2]);
            branch(condition.parts[0], first, second);
            if (!condition.parts[1].known()) branch_in(first, condition.parts[1]);
            if (!condition.parts[2].known()) branch_in(second, condition.parts[2]);
            return;
        }
        default: return branch_on_byte(condition, if_true, if_false);
    }
}

void ValueCode::branch_on_byte(const Value& value, ir::BlockId if_true, ir::BlockId if_false) {
    const int mask = value.is_arithmetic(Operator::bit_and) ? value.parts[1].known().value_or(0) : 0;
    if ((mask == 0x80 || mask == 0x40) && value.parts[0].kind == Value::Kind::load) {
        out_.emit(bit, at(value.parts[0].operand));
        return out_.branch(mask == 0x80 ? bmi : bvs, if_true, if_false);
    }
    if (mask == 0x80) {
        load_with_flags(value.parts[0]);
        return out_.branch(bmi, if_true, if_false);
    }
    if (mask == 0x01) {
        load_a(value.parts[0]);
        out_.emit(lsr);
        return out_.branch(bcs, if_true, if_false);
    }
    load_with_flags(value);
    out_.branch(bne, if_true, if_false);
}

// The comparison is `>=` or `>`.
void ValueCode::branch_on_signed(const Value& comparison, ir::BlockId if_true, ir::BlockId if_false) {
    const Value& left = comparison.parts[0];
    const Value& right = comparison.parts[1];
    if (right.known()) {
        // With their top bits flipped, signed bytes sort as plain ones do.
        const auto flipped = [](const Value& side) {
            return Value::arithmetic(Operator::bit_xor, side, Value::constant(0x80));
        };
        return branch(Value::comparison(comparison.op, flipped(left), flipped(right)), if_true, if_false);
    }
    const Argument operand = load_pair(left, right);
    out_.emit(comparison.op == Operator::greater ? clc : sec);
    out_.emit(sbc, operand);
    branch_on_signed_difference(out_, if_true, if_false);
}

void ValueCode::branch_on_comparison(const Value& comparison, ir::BlockId if_true, ir::BlockId if_false) {
    const Value* left = &comparison.parts[0];
    const Value* right = &comparison.parts[1];
    Operator op = comparison.op;
    // One branch can test only =, <>, < and >=, and the right side should be the simple one.
    const bool needs_two_branches = op == Operator::greater || op == Operator::less_equal;
    const bool is_swapped =
        left->known() ||
        (!right->known() && (left->is_simple() == right->is_simple() ? needs_two_branches : left->is_simple()));
    if (is_swapped && are_independent(*left, *right)) {
        std::swap(left, right);
        op = mirrored(op);
    }
    // That leaves three questions: are they equal, is the left at least the right, is it greater?
    if (op == Operator::not_equal || op == Operator::less || op == Operator::less_equal) std::swap(if_true, if_false);
    const bool asks_equal = op == Operator::equal || op == Operator::not_equal;
    const bool asks_greater = op == Operator::greater || op == Operator::less_equal;

    const auto number = right->known();
    if (asks_equal && number == 0) return branch(*left, if_false, if_true);
    if (!asks_equal && number) {
        const int least = *number + (asks_greater ? 1 : 0);
        if (least == 1) return branch(*left, if_true, if_false);
        if (least == 0 || least == 0x100) {
            if (left->has_effects()) load_a(*left);
            return out_.jump(least == 0 ? if_true : if_false);
        }
        if (least == 0x80) {
            load_with_flags(*left);
            return out_.branch(bmi, if_true, if_false);
        }
        compare(*left, asks_greater ? Value::constant(least) : *right);
        return out_.branch(bcs, if_true, if_false);
    }
    const Argument operand = load_pair(*left, *right);
    // Taking one more away borrows unless the left is greater.
    if (asks_greater) out_.emit(clc);
    out_.emit(asks_greater ? sbc : cmp, operand);
    out_.branch(asks_equal ? beq : bcs, if_true, if_false);
}

}  // namespace woodgrain::compiler
