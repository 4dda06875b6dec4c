// Signed values, words and fixed point. Each is a Number that counts ones, sixteenths or 256ths: its unit.
#include <fmt/core.h>

#include <cmath>

#include "compiler/sema/resolver.h"
#include "support/scoped_push.h"

namespace woodgrain::compiler {
namespace {

constexpr int unit_4_4 = 16;
constexpr int unit_8_8 = 256;

std::optional<double> written_fraction(const Expr& expr) {
    if (expr.kind == Expr::Kind::fraction) return expr.fraction;
    const auto positive = expr.kind == Expr::Kind::negate ? written_fraction(expr.operands[0]) : std::nullopt;
    return positive ? std::optional(-*positive) : std::nullopt;
}

// Under `dec`, 12.5 is $12 and $50.
int packed_fraction(double number) {
    const int hundredths = (static_cast<int>(std::lround(number * 100)) % 10'000 + 10'000) % 10'000;
    return hundredths / 1000 << 12 | hundredths / 100 % 10 << 8 | hundredths / 10 % 10 << 4 | hundredths % 10;
}

Number cut_to_16_bits(int number) {
    return Number::constant(number >= signed_word_range.least && number < 0 ? number : number & word_range.most);
}

Number times(Number number, int factor) {
    return calculate(Operator::multiply, std::move(number), Number::constant(factor));
}

const Expr& masked_operand(const Expr& expr) {
    return is_bitwise(expr) || expr.kind == Expr::Kind::complement ? masked_operand(expr.operands[0]) : expr;
}

// The byte that lies as far from `first` as `second_base` does from the symbol's own address, by the same index.
Value beside(Value first, const Symbol& symbol, const Operand& second_base) {
    const std::optional<int> base = symbol.operand.value;
    const int offset = base && first.operand.value ? *first.operand.value - *base : 0;
    first.operand = second_base.plus(offset);
    return first;
}

}  // namespace

// Under `dec`, even constants are added as digits.
std::optional<int> Resolver::exact_value(const Expr& expr) const {
    if (decimal_modes_.back() && (is_sum(expr) || expr.kind == Expr::Kind::negate)) return std::nullopt;
    return exact_constant(expr, analysis_.symbols);
}

Number Resolver::stored_pair(const Expr& variable) {
    const Symbol& symbol = *variable_in(variable, analysis_.symbols);
    const Value first = stored_byte(variable);
    if (symbol.type == ast::Type::word) return Number::word(beside(first, symbol, symbol.high), first);
    return Number::word(first, beside(first, symbol, symbol.fraction));
}

Number Resolver::whole_number(const Expr& expr) {
    if (owner_of(expr) != nullptr) return Number::byte(value(expr));
    if (const auto number = exact_value(expr)) {
        if (std::abs(*number) <= word_range.most || expr.kind == Expr::Kind::binary) return cut_to_16_bits(*number);
        throw InputError(expr.span, fmt::format("{} does not fit in a word", *number), "a word holds 0 to 65535");
    }
    const Formats formats = formats_of(expr, analysis_.symbols);
    if (is_calculation(expr)) return whole_calculation(expr);
    if (formats.has_word) return stored_pair(expr);
    if (formats.has_signed) return Number::signed_byte(stored_byte(expr));
    if (formats.has_4_4) return floor_divide(Number::signed_byte(stored_byte(expr)), unit_4_4);
    if (is_score(expr) && reads_whole_score_.back()) return score_in_points(expr);
    return Number::byte(value(expr));
}

Number Resolver::whole_calculation(const Expr& expr) {
    if (expr.kind == Expr::Kind::negate)
        return apply(Operator::subtract, Number::constant(0), whole_number(expr.operands[0]));
    const Formats formats = formats_of(expr, analysis_.symbols);
    if (formats.has_4_4 && !is_sum(expr)) return floor_divide(fixed_point(expr, unit_4_4), unit_4_4);
    // Masks see a 4.4 value's byte as it is.
    const auto operand = [&](const Expr& part) {
        const bool is_raw = !formats.has_4_4 && formats_of(part, analysis_.symbols).has_4_4;
        return is_raw ? Number::byte(masked_byte(part)) : whole_number(part);
    };
    Number left = operand(expr.operands[0]);
    if (expr.kind == Expr::Kind::complement)
        return calculate(Operator::subtract, Number::constant(-1), std::move(left));
    Number right = operand(expr.operands[1]);
    if (expr.op == Operator::remainder) return remainder(expr, std::move(left), right);
    if (expr.op == Operator::wide_multiply)
        throw InputError(expr.span, "`**` is for bytes, and this is worked out in 16 bits", "write `*`");
    if (expr.op == Operator::wide_divide) check_remainder_fits(expr, left.range, right.range);
    return apply(expr.op, std::move(left), std::move(right));
}

// `//` leaves its remainder in temp1.
void Resolver::check_remainder_fits(const Expr& division, Range dividend, Range divisor) {
    const Range largest = dividend.is_signed() || divisor.is_signed() ? signed_byte_range : word_range;
    if (dividend.is_within(largest) && (divisor.is_within(byte_range) || divisor.is_within(signed_byte_range))) return;
    const std::string_view left = division.operands[0].span.text();
    const std::string_view right = division.operands[1].span.text();
    throw InputError(division.span, fmt::format("the remainder of `{}` may not fit in `temp1`", division.span.text()),
                     fmt::format("divide with `/`; the remainder is `{0} - {0} / {1} * {1}`", left, right));
}

Number Resolver::remainder(const Expr& expr, Number dividend, const Number& divisor) {
    if (dividend.range.is_within(byte_range) && divisor.range.is_within(byte_range))
        return Number::byte(Value::arithmetic(expr.op, dividend.low_byte(), divisor.low_byte()));
    Number multiple = apply(Operator::multiply, apply(Operator::divide, dividend, divisor), divisor);
    const int most = std::max(divisor.range.most - 1, 0);
    const Range range = divisor.range.least > 0 ? Range{dividend.range.is_signed() ? -most : 0, most} : dividend.range;
    return {apply(Operator::subtract, std::move(dividend), std::move(multiple)).pair, range};
}

Number Resolver::apply(Operator op, Number left, Number right) {
    if (decimal_modes_.back() && (op == Operator::add || op == Operator::subtract)) {
        Value sum = Value::node(Value::Kind::pair_arithmetic, op, std::move(left.pair), std::move(right.pair));
        sum.is_decimal = true;
        return {std::move(sum), word_range};
    }
    return calculate(op, std::move(left), std::move(right));
}

Number Resolver::fixed_point(const Expr& expr, int unit) {
    // A fraction is cut downwards, whatever its sign.
    if (const auto literal = written_fraction(expr)) {
        const bool is_packed = decimal_modes_.back() && unit == unit_8_8;
        return cut_to_16_bits(is_packed ? packed_fraction(*literal) : static_cast<int>(std::floor(*literal * unit)));
    }
    const Formats formats = formats_of(expr, analysis_.symbols);
    if (!formats.is_fixed_point()) return whole_in_units(expr, unit);
    if (!is_calculation(expr)) {
        if (formats.has_8_8) return calculate(Operator::divide, stored_pair(expr), Number::constant(unit_8_8 / unit));
        return unit == unit_8_8 ? Number::widened(stored_byte(expr)) : Number::signed_byte(stored_byte(expr));
    }
    if (expr.kind == Expr::Kind::negate)
        return apply(Operator::subtract, Number::constant(0), fixed_point(expr.operands[0], unit));
    const bool is_swapped =
        expr.op == Operator::multiply && !formats_of(expr.operands[0], analysis_.symbols).is_fixed_point();
    Number first = fixed_point(expr.operands[is_swapped ? 1 : 0], unit);
    const Expr& second = expr.operands[is_swapped ? 0 : 1];
    return apply(expr.op, std::move(first), is_sum(expr) ? fixed_point(second, unit) : whole_scale(second));
}

Number Resolver::whole_in_units(const Expr& expr, int unit) {
    const Expr& subject = masked_operand(expr);
    const Formats masked = formats_of(subject, analysis_.symbols);
    // A masked 4.4 value is still one, and `speed ^ 255` changes only an 8.8 value's whole part.
    if (masked.has_4_4) return unit == unit_8_8 ? Number::widened(value(expr)) : Number::signed_byte(value(expr));
    if (masked.has_8_8 && unit == unit_8_8 && !is_calculation(subject)) {
        const Value fraction = stored_pair(subject).low_byte();
        check_repeatable(fraction, subject);
        return Number::word(value(expr), fraction);
    }
    const bool is_plain = !formats_of(expr, analysis_.symbols).needs_16_bits();
    const auto number = exact_value(expr);
    const Value byte = is_plain ? value(expr) : Value();
    if (!is_plain || number) return times(whole_number(expr), unit);
    return times(Number::byte(byte), unit);
}

Number Resolver::whole_scale(const Expr& expr) {
    const auto literal = written_fraction(expr);
    if (literal && *literal == std::floor(*literal)) return Number::constant(static_cast<int>(*literal));
    const Formats formats = formats_of(expr, analysis_.symbols);
    if (formats.is_fixed_point()) {
        throw InputError(expr.span, "a fixed-point value can only be multiplied or divided by a whole number",
                         "for `* 0.75`, write `* 3 / 4`");
    }
    const bool is_byte = !formats.needs_16_bits() && !exact_constant(expr, analysis_.symbols);
    return is_byte ? Number::byte(value(expr)) : whole_number(expr);
}

// Each of the score's bytes is worth 6 too much for every ten in it.
Number Resolver::score_in_points(const Expr& score) {
    Number points = Number::constant(0);
    for (int byte = 0; byte < 3; ++byte) {
        const Value digits = Value::load(symbol_of(score)->operand.plus(byte));
        const Value tens = Value::arithmetic(Operator::divide, digits, Value::constant(16));
        const Value excess = Value::arithmetic(Operator::multiply, tens, Value::constant(6));
        points = apply(Operator::add, apply(Operator::multiply, std::move(points), Number::constant(100)),
                       Number::byte(Value::arithmetic(Operator::subtract, digits, excess)));
    }
    return points;
}

void Resolver::check_repeatable(const Value& value, const Expr& written) {
    const bool changes = value.contains([](const Value& part) {
        return part.kind == Value::Kind::call || part.kind == Value::Kind::random || part.kind == Value::Kind::stream;
    });
    if (!changes) return;
    throw InputError(
        written.span,
        fmt::format("`{}` is needed twice here, so it can't use `rand`, `sread` or a function", written.span.text()),
        "put that in a variable first");
}

Number Resolver::assigned_number(const Expr& target, const Expr& expr, bool is_decimal) {
    const Formats formats = formats_of(target, analysis_.symbols);
    const ScopedPush mode(decimal_modes_, is_decimal);
    if (formats.is_fixed_point()) return fixed_point(expr, formats.has_8_8 ? unit_8_8 : unit_4_4);
    const ScopedPush reading(reads_whole_score_, formats.has_word);
    return whole_number(expr);
}

}  // namespace woodgrain::compiler
