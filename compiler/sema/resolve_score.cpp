// The score is six packed digits. Beside it a constant, a `var` or a sum counts points, while any other lone variable
// is two packed digits, since that is how published games keep their awards.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/sema/resolver.h"

namespace woodgrain::compiler {
namespace {

constexpr int score_limit = 1'000'000;

int packed_digits(int number) { return number == 0 ? 0 : packed_digits(number / 10) << 4 | number % 10; }

}  // namespace

bool Resolver::is_score(const Expr& expr) const {
    return expr.kind == Expr::Kind::name && expr.symbol != SymbolId::none &&
           analysis_.symbols[expr.symbol].name == "score";
}

const Expr* Resolver::find_score(const Expr& sum) const {
    if (is_score(sum)) return &sum;
    if (!is_calculation(sum)) return nullptr;
    for (const Expr& operand : sum.operands) {
        if (const Expr* score = find_score(operand)) return score;
    }
    return nullptr;
}

// A mask still reaches the first two digits.
void Resolver::refuse_score_sum(const Expr& side) const {
    const Expr* score = is_bitwise(side) ? nullptr : find_score(side);
    if (score == nullptr) return;
    throw InputError(score->span, "a test can compare `score`, but not work out a sum with it",
                     "move the sum to the other side, as in `score > 40 + n`");
}

std::optional<int> Resolver::constant_points(const Expr& expr) const {
    const auto points = exact_constant(expr, analysis_.symbols, HexNumbers::packed);
    if (points && std::abs(*points) >= score_limit)
        throw InputError(expr.span, fmt::format("{} does not fit in the score's six digits", expr.span.text()));
    return points;
}

bool Resolver::is_packed(const Expr& amount) const {
    const bool is_new_function = amount.kind == Expr::Kind::call && analysis_.scopes.callee(amount) != nullptr;
    return !is_calculation(amount) && var_of(amount) == nullptr && !is_new_function && !is_rand(amount);
}

Number Resolver::points(const Expr& amount) {
    if (formats_of(amount, analysis_.symbols).has_point) {
        throw InputError(amount.span, fmt::format("`score` holds whole numbers, so the fraction of {} would be lost",
                                                  amount.span.text()));
    }
    if (!amount.is_binary(Operator::multiply)) return whole_number(amount);
    const auto factor = [&](const Expr& part) {
        const auto number = constant_points(part);
        return number && std::abs(*number) <= word_range.most ? Number::constant(*number) : whole_number(part);
    };
    Number first = factor(amount.operands[0]);
    return apply(Operator::multiply, std::move(first), factor(amount.operands[1]));
}

Value Resolver::score_comparison(Operator op, const Expr& score, const Expr& other) {
    refuse_score_sum(other);
    const auto number = constant_points(other);
    if (number.value_or(0) < 0) return compare(op, Number::constant(0), Number::constant(-1));
    if (!number && !is_packed(other)) {
        const Number amount = points(other);
        Value order = Value::node(Value::Kind::score_order, {}, amount.pair);
        order.signs.left = amount.range.is_signed();
        return Value::comparison(op, std::move(order), Value::constant(1));
    }
    // Packed digits sort as their bytes do.
    const Operand& first = symbol_of(score)->operand;
    const int digits = packed_digits(number.value_or(0));
    const Number top = Number::byte(Value::load(first));
    const Number wanted_top = Number::constant(digits >> 16);
    const Value rest = compare(op, Number::word(Value::load(first.plus(1)), Value::load(first.plus(2))),
                               number ? Number::constant(digits & 0xFFFF) : Number::byte(assigned_value(other, false)));
    const bool wants_less = op == Operator::less || op == Operator::less_equal;
    if (op == Operator::equal) return Value::logical(Operator::both, rest, compare(op, top, wanted_top));
    if (op == Operator::not_equal) return Value::logical(Operator::either, rest, compare(op, top, wanted_top));
    const Operator strictly = wants_less ? Operator::less : Operator::greater;
    const Operator or_equal = wants_less ? Operator::less_equal : Operator::greater_equal;
    return Value::logical(Operator::either, Value::logical(Operator::both, rest, compare(or_equal, top, wanted_top)),
                          compare(strictly, top, wanted_top));
}

}  // namespace woodgrain::compiler
