// Bytes compare as bytes. A sign, a word, a fraction or the score makes it a comparison of true values.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/sema/resolver.h"

namespace woodgrain::compiler {
namespace {

bool is_equality(Operator op) { return op == Operator::equal || op == Operator::not_equal; }

bool is_below_zero(const Number& number) { return number.known().value_or(0) < 0; }

// Where the whole number is too large to count in fractions, the fixed-point one is rounded towards it instead.
Value compare_rounded(Operator op, const Number& fixed, int unit, const Number& whole) {
    if (op == Operator::not_equal) return Value::inverse(compare_rounded(Operator::equal, fixed, unit, whole));
    if (op == Operator::equal) {
        return Value::logical(Operator::both, compare_rounded(Operator::greater_equal, fixed, unit, whole),
                              compare_rounded(Operator::less_equal, fixed, unit, whole));
    }
    const Number floor = floor_divide(fixed, unit);
    if (op == Operator::less || op == Operator::greater_equal) return compare(op, floor, whole);
    const Value fraction = Value::arithmetic(Operator::bit_and, fixed.low_byte(), Value::constant(unit - 1));
    return compare(op, calculate(Operator::add, floor, Number::byte(Value::as_number(fraction))), whole);
}

}  // namespace

Value Resolver::comparison(const Expr& expr) {
    const Expr& left = expr.operands[0];
    const Expr& right = expr.operands[1];
    if (left.kind == Expr::Kind::binary && is_comparison(left.op) && !left.is_bracketed) {
        throw InputError(expr.span, fmt::format("`{}` chains two comparisons", expr.span.text()),
                         "join them with `&&` or `||`");
    }
    if (is_equality(expr.op) && is_bit_var(left) && right.kind == Expr::Kind::number && right.value <= 1)
        return (right.value == 1) == (expr.op == Operator::equal) ? bit_test(left) : Value::inverse(bit_test(left));
    if (is_score(left)) return score_comparison(expr.op, left, right);
    if (is_score(right)) return score_comparison(mirrored(expr.op), right, left);
    refuse_score_sum(left);
    refuse_score_sum(right);

    const Symbols& symbols = analysis_.symbols;
    const Formats formats = formats_of(left, symbols) | formats_of(right, symbols);
    if (compares_fractions(expr, symbols)) return fixed_point_comparison(expr);
    const auto first = exact_constant(left, symbols);
    const auto second = exact_constant(right, symbols);
    if (formats.needs_16_bits() || (first && second)) {
        Number a = first ? Number::constant(*first) : whole_number(left);
        return compare(expr.op, std::move(a), second ? Number::constant(*second) : whole_number(right));
    }
    Value a = value(left);
    Value b = value(right);
    if (!is_equality(expr.op) && second.value_or(0) < 0)
        return compare(expr.op, Number::signed_byte(std::move(a)), Number::constant(*second));
    if (!is_equality(expr.op) && first.value_or(0) < 0)
        return compare(expr.op, Number::constant(*first), Number::signed_byte(std::move(b)));
    return Value::comparison(expr.op, std::move(a), std::move(b));
}

Value Resolver::fixed_point_comparison(const Expr& expr) {
    const Symbols& symbols = analysis_.symbols;
    // A variable with a fraction goes first.
    const Formats of_left = formats_of(expr.operands[0], symbols);
    const Formats of_right = formats_of(expr.operands[1], symbols);
    const bool is_swapped = !of_left.has_4_4 && !of_left.has_8_8 && of_right.is_fixed_point();
    const Expr& first = expr.operands[is_swapped ? 1 : 0];
    const Expr& second = expr.operands[is_swapped ? 0 : 1];
    const Operator op = is_swapped ? mirrored(expr.op) : expr.op;
    const Formats formats = of_left | of_right;
    const int unit = formats.has_4_4 && !formats.has_8_8 ? 16 : 256;

    Number a = fixed_point(first, unit);
    const Formats of_second = is_swapped ? of_left : of_right;
    const auto constant = exact_constant(second, symbols);
    if (of_second.has_word && !of_second.is_fixed_point()) {
        const Number whole = whole_number(second);
        check_repeatable(a.pair, first);
        check_repeatable(whole.pair, second);
        return compare_rounded(op, a, unit, whole);
    }
    Number b = constant ? Number::constant(std::clamp(*constant, -0x1000, 0x1000) * unit) : fixed_point(second, unit);
    // Nothing else could make `speed < 0` true.
    const bool asks_sign =
        formats.has_fixed_var && b.known() == 0 && (op == Operator::less || op == Operator::greater_equal);
    if (is_below_zero(b) || asks_sign) a = a.as_signed();
    if (is_below_zero(a)) b = b.as_signed();
    // 255.0 equals -1.0, and a 4.4 variable that is compared with 8.0 or more has no sign.
    if (is_equality(op) && formats.has_8_8 && !b.known()) return compare(op, a.as_unsigned(), b.as_unsigned());
    const bool is_unsigned_4_4 = unit == 16 && of_second.has_point && !formats.has_fixed_var &&
                                 !is_calculation(first) && b.known() > signed_byte_range.most;
    return compare(op, is_unsigned_4_4 ? Number::byte(a.low_byte()) : std::move(a), std::move(b));
}

// A value is true unless it is 0.
Value Resolver::truth(const Expr& expr) {
    const Formats formats = formats_of(expr, analysis_.symbols);
    const Expr zero{.span = expr.span, .text = "0"};
    if (is_score(expr)) return score_comparison(Operator::not_equal, expr, zero);
    refuse_score_sum(expr);
    if (const auto number = exact_constant(expr, analysis_.symbols); number && expr.kind == Expr::Kind::binary)
        return Value::constant(*number != 0 ? 1 : 0);
    if (formats.has_fixed_var || (formats.has_4_4 && is_calculation(expr)))
        return compare(Operator::not_equal, fixed_point(expr, formats.has_8_8 ? 256 : 16), Number::constant(0));
    if (formats.needs_16_bits()) return compare(Operator::not_equal, whole_number(expr), Number::constant(0));
    return value(expr);
}

// A step that carried the counter past the end of its range has left it within one step of the other end.
Value Resolver::loop_goes_on(const Expr& counter, const Expr& start, const Expr& limit, const Expr& step) {
    const Formats formats = formats_of(counter, analysis_.symbols);
    const int unit = formats.has_8_8 ? 256 : formats.has_4_4 ? 16 : 1;
    const auto number = [&](const Expr& expr) { return unit == 1 ? whole_number(expr) : fixed_point(expr, unit); };
    const Number first = number(start);
    Number now = number(counter);
    Number last = number(limit);
    Number size = number(step);
    check_repeatable(now.pair, counter);
    check_repeatable(size.pair, step);
    if (size.known() == 0) throw InputError(step.span, "a `step` of 0 never ends the loop", "leave it out for 1");
    if (formats.has_8_8 && (is_below_zero(first) || is_below_zero(last))) {
        now = now.as_signed();
        last = last.as_signed();
    }
    if (formats.has_4_4 && std::max(first.known(), last.known()) > signed_byte_range.most)
        now = Number::byte(now.low_byte());
    // As with bytes, an 8.8 step from 128 on counts down.
    if (formats.has_8_8 && !size.known()) size = size.as_signed();

    const auto goes_on = [&](bool rises) {
        const Operator towards = rises ? Operator::less_equal : Operator::greater_equal;
        Value is_within = compare(towards, now, last);
        if (first.known() && last.known() && size.known() && compare(towards, first, last).known() == 0) {
            throw InputError(start.span,
                             fmt::format("this `for` counts {}, but starts at {}, past its limit of {}",
                                         rises ? "up" : "down", start.span.text(), limit.span.text()),
                             rises ? "to count down, give it a negative `step`" : "a negative step counts down");
        }
        const int beyond = last.known() && size.known() ? *last.known() + *size.known() : now.range.most + 1;
        const bool starts_within = first.known().has_value();
        if (starts_within && Range{beyond, beyond}.is_within(now.range)) return is_within;
        Number edge = calculate(Operator::add, size, Number::constant(rises ? now.range.least : now.range.most));
        return Value::logical(Operator::both, compare(mirrored(towards), now, std::move(edge)), std::move(is_within));
    };
    if (!size.range.is_signed() || size.known()) return goes_on(!size.range.is_signed());
    return Value::choice(compare(Operator::less, size, Number::constant(0)), Value::as_number(goes_on(false)),
                         Value::as_number(goes_on(true)));
}

}  // namespace woodgrain::compiler
