#include "compiler/codegen/assignment_code.h"

#include <algorithm>
#include <bit>

#include "compiler/codegen/context.h"
#include "compiler/codegen/score_code.h"
#include "compiler/codegen/sums.h"
#include "compiler/codegen/wide_code.h"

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

void assign_bit(Context& context, const Expr& target, const Expr& value) {
    const Value byte = context.resolver.place(target.operands[0]);
    const Value mask = context.resolver.mask_of(target);
    const auto changes = [](const Value& part) {
        return part.kind == Value::Kind::call || part.kind == Value::Kind::random || part.kind == Value::Kind::stream;
    };
    if (byte.contains(changes) || mask.contains(changes)) {
        throw InputError(target.span,
                         "the index or number of a bit that is assigned to can't use `rand`, `sread` or a function",
                         "put it in a variable first");
    }
    context.values.assign(byte, with_bit(byte, mask, context.resolver.condition(value)));
}

}  // namespace

void generate_assignment(Context& context, const ast::Assign& assignment) {
    const Expr& target = assignment.target;
    Resolver& resolver = context.resolver;
    if (target.kind == Expr::Kind::bit) return assign_bit(context, target, assignment.value);
    const Value place = resolver.place(target);
    const Symbol* symbol = resolver.symbol_of(target);
    const SymbolKind kind = resolver.kind_of(target);
    if (kind == SymbolKind::fixed_8_8) return assign_wide(context, *symbol, resolver.value_8_8(assignment.value));
    if (kind == SymbolKind::fixed_4_4)
        return context.values.assign(place, resolver.value_4_4(assignment.value, target));
    // In batari Basic `score = rand` sets the top byte.
    if (symbol != nullptr && symbol->operand.name() == "score" && !assignment.value.is_name("rand"))
        return assign_score(context, assignment.value);
    const Value value = resolver.assigned_value(assignment.value, assignment.is_decimal);
    const std::optional<Value> collected = collect_terms(value);
    context.values.assign(place, collected ? *collected : value);
}

}  // namespace woodgrain::compiler
