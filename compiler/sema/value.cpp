#include "compiler/sema/value.h"

#include <bit>
#include <utility>

namespace woodgrain::compiler {
namespace {

bool changes_nothing(Operator op, int right) {
    switch (op) {
        case Operator::add:
        case Operator::subtract:
        case Operator::remainder:
        case Operator::bit_or:
        case Operator::bit_xor: return right == 0;
        case Operator::multiply: return right == 1;
        case Operator::divide: return right <= 1;
        case Operator::bit_and: return right == 0xFF;
        default: return false;
    }
}

// The amount that `x + n` or `x - n` adds.
std::optional<int> constant_offset(const Value& value) {
    if (!value.is_arithmetic(Operator::add) && !value.is_arithmetic(Operator::subtract)) return std::nullopt;
    const auto amount = value.parts[1].known();
    if (!amount) return std::nullopt;
    return value.op == Operator::add ? *amount : -*amount;
}

}  // namespace

std::int64_t apply_operator(Operator op, std::int64_t a, std::int64_t b) {
    switch (op) {
        case Operator::add: return a + b;
        case Operator::subtract: return a - b;
        case Operator::multiply: return a * b;
        case Operator::divide: return b == 0 ? a : a / b;
        case Operator::remainder: return b == 0 ? a : a % b;
        case Operator::bit_and: return a & b;
        case Operator::bit_or: return a | b;
        case Operator::bit_xor: return a ^ b;
        case Operator::equal: return a == b;
        case Operator::not_equal: return a != b;
        case Operator::less: return a < b;
        case Operator::less_equal: return a <= b;
        case Operator::greater: return a > b;
        case Operator::greater_equal: return a >= b;
        default: return 0;
    }
}

Operator mirrored(Operator op) {
    switch (op) {
        case Operator::less: return Operator::greater;
        case Operator::less_equal: return Operator::greater_equal;
        case Operator::greater: return Operator::less;
        case Operator::greater_equal: return Operator::less_equal;
        default: return op;
    }
}

Value Value::constant(Operand number) {
    return {.kind = Kind::constant, .operand = immediate(std::move(number)).operand};
}

Value Value::constant(int number) { return constant(Operand::number(number)); }

Value Value::load(Operand address) { return {.kind = Kind::load, .operand = std::move(address)}; }

Value Value::indexed(Operand base, Value index) {
    if (const auto offset = index.known()) {
        const bool wraps = base.value && *base.value < 0x100 && *base.value + *offset >= 0x100;
        return load(base.plus(wraps ? *offset - 0x100 : *offset));
    }
    // In the zero page both the index and the address wrap, so a constant term can move into the base.
    if (const auto offset = constant_offset(index);
        offset && base.value && *base.value >= 0x80 && *base.value < 0x100) {
        const int moved = (*base.value + *offset) & 0xFF;
        if (moved >= 0x80) return indexed(base.plus(moved - *base.value), std::move(index.parts[0]));
    }
    Value value = node(Kind::indexed, {}, std::move(index));
    value.operand = std::move(base);
    return value;
}

Value Value::look_up(Helper table, Value index) {
    Value value = node(Kind::indexed, {}, std::move(index));
    value.operand = Operand::label(table.name);
    value.helper = std::make_shared<const Helper>(std::move(table));
    return value;
}

Value Value::arithmetic(Operator op, Value left, Value right, bool is_decimal) {
    is_decimal = is_decimal && (op == Operator::add || op == Operator::subtract);
    if (!is_decimal) {
        const bool sets_temp1 = op == Operator::wide_multiply || op == Operator::wide_divide;
        if (left.known() && right.known() && !sets_temp1)
            return constant(static_cast<int>(apply_operator(op, *left.known(), *right.known())));
        if (op == Operator::remainder && std::has_single_bit(static_cast<unsigned>(right.known().value_or(0))))
            return arithmetic(Operator::bit_and, std::move(left), constant(*right.known() - 1));
        const bool commutes = op != Operator::subtract && op != Operator::divide && op != Operator::wide_divide &&
                              op != Operator::remainder;
        if (commutes && left.kind == Kind::constant) std::swap(left, right);
        if (right.known() && changes_nothing(op, *right.known())) return left;
        if (right.known() == 0 && (op == Operator::multiply || op == Operator::bit_and) && !left.has_effects())
            return constant(0);
    }
    Value value = node(Kind::arithmetic, op, std::move(left), std::move(right));
    value.is_decimal = is_decimal;
    if (const auto outer = constant_offset(value)) {
        if (const auto inner = constant_offset(value.parts[0]))
            return arithmetic(Operator::add, std::move(value.parts[0].parts[0]), constant(*outer + *inner));
    }
    return value;
}

Value Value::bit_mask(Value number) {
    if (number.known()) return constant(1 << (*number.known() & 7));
    return node(Kind::bit_mask, {}, std::move(number));
}

Value Value::choice(Value condition, Value if_true, Value if_false) {
    if (condition.known()) return *condition.known() != 0 ? if_true : if_false;
    return node(Kind::choice, {}, std::move(condition), std::move(if_true), std::move(if_false));
}

Value Value::comparison(Operator op, Value left, Value right) {
    if (left.known() && right.known())
        return constant(static_cast<int>(apply_operator(op, *left.known(), *right.known())));
    return node(Kind::comparison, op, std::move(left), std::move(right));
}

Value Value::logical(Operator op, Value left, Value right) {
    return node(Kind::logical, op, std::move(left), std::move(right));
}

Value Value::inverse(Value condition) {
    if (condition.known()) return constant(*condition.known() == 0 ? 1 : 0);
    return node(Kind::inverse, {}, std::move(condition));
}

Value Value::as_number(Value condition) { return choice(std::move(condition), constant(1), constant(0)); }

bool Value::is_element_pair() const {
    const auto is_element = [](const Value& byte) { return byte.kind == Kind::indexed && !byte.helper; };
    return kind == Kind::pair && is_element(parts[0]) && is_element(parts[1]) && parts[0].parts == parts[1].parts;
}

bool Value::has_effects() const {
    return contains([](const Value& part) {
        const bool sets_temp1 = part.op == Operator::wide_multiply || part.op == Operator::wide_divide;
        // A register may change as it is read.
        const auto address = part.kind == Kind::load || part.kind == Kind::indexed ? part.operand.value : std::nullopt;
        const bool is_register = address && (*address & 0x1F80) == 0x1000;
        return sets_temp1 || is_register || part.kind == Kind::random || part.kind == Kind::stream ||
               part.kind == Kind::call || part.kind == Kind::playfield_test;
    });
}

}  // namespace woodgrain::compiler
