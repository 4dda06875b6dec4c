#include "compiler/codegen/assignment_code.h"

#include <algorithm>
#include <bit>

#include "compiler/codegen/context.h"
#include "compiler/codegen/sums.h"

namespace woodgrain::compiler {
namespace {

Value either_but_not_both(Value a, Value b) { return Value::arithmetic(Operator::bit_xor, std::move(a), std::move(b)); }

// A byte whose bits under `mask` tell whether `test` holds. A bit that is near enough is shifted there.
Value in_place_of(const Value& mask, const Value& test, const Value& ones) {
    constexpr int farthest_shift = 16;
    const int from = test.is_arithmetic(Operator::bit_and) ? test.parts[1].known().value_or(0) : 0;
    const int to = mask.known().value_or(0);
    const bool are_bits =
        std::has_single_bit(static_cast<unsigned>(from)) && std::has_single_bit(static_cast<unsigned>(to));
    const int factor = are_bits ? std::max(from, to) / std::min(from, to) : 0;
    if (!are_bits || factor > farthest_shift) return Value::choice(test, ones, Value::constant(0));
    return Value::arithmetic(to > from ? Operator::multiply : Operator::divide, test.parts[0], Value::constant(factor));
}

// The byte with the bits of `mask` set if `truth` holds, and cleared if not.
Value with_bit(const Value& byte, const Value& mask, const Value& truth) {
    if (truth.known() == 0)
        return Value::arithmetic(Operator::bit_and, byte, either_but_not_both(mask, Value::constant(0xFF)));
    if (truth.known()) return Value::arithmetic(Operator::bit_or, byte, mask);
    const bool is_inverted = truth.kind == Value::Kind::inverse;
    const Value& test = is_inverted ? truth.parts[0] : truth;
    const bool tests_same_bit = test.is_arithmetic(Operator::bit_and) && test.parts[1] == mask;
    if (tests_same_bit && is_inverted && test.parts[0] == byte) return either_but_not_both(byte, mask);

    const Value ones = mask.known() ? mask : Value::constant(0xFF);
    Value source = tests_same_bit ? test.parts[0] : in_place_of(mask, test, ones);
    if (is_inverted) source = either_but_not_both(std::move(source), ones);
    return either_but_not_both(Value::arithmetic(Operator::bit_and, either_but_not_both(std::move(source), byte), mask),
                               byte);
}

}  // namespace

void assign_byte(Context& context, const bound::Assign& assignment) {
    const std::optional<Value> collected = collect_terms(assignment.value);
    context.values.assign(assignment.place, collected ? *collected : assignment.value);
}

void assign_bit(Context& context, const bound::AssignBit& assignment) {
    context.values.assign(assignment.place, with_bit(assignment.place, assignment.mask, assignment.condition));
}

}  // namespace woodgrain::compiler
