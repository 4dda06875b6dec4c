// The interpreter's operators. Bytes are cut at every step; a wider type makes it a matter of true values.
#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "tests/compiler/proof/evaluator.h"

namespace woodgrain::proof {
namespace {

constexpr int range_of_pair = 0x10000;

bool is_calculation(const Expr& expr) {
    return expr.kind == Expr::Kind::negate || (expr.kind == Expr::Kind::binary && expr.op < Op::equal);
}

// An index, an argument and a comparison are each worked out on their own.
bool names(const Expr& expr, Type type) {
    if (!is_calculation(expr)) return expr.type == type;
    return std::ranges::any_of(expr.parts, [&](const Expr& part) { return names(part, type); });
}

bool needs_16_bits(const Expr& expr) { return names(expr, Type::signed_byte) || names(expr, Type::word); }

bool has_fraction(const Expr& expr) {
    if (is_calculation(expr)) return std::ranges::any_of(expr.parts, has_fraction);
    return expr.kind == Expr::Kind::fraction || unit_of(expr.type) != 1;
}

bool is_negative_number(const Expr& expr) { return constant_value(expr).value_or(0) < 0; }

bool is_in_order(Op op, std::int64_t left, std::int64_t right) {
    switch (op) {
        case Op::equal: return left == right;
        case Op::unequal: return left != right;
        case Op::less: return left < right;
        case Op::at_most: return left <= right;
        case Op::greater: return left > right;
        default: return left >= right;
    }
}

std::int64_t true_result(Op op, std::int64_t left, std::int64_t right) {
    switch (op) {
        case Op::add: return left + right;
        case Op::subtract: return left - right;
        case Op::multiply: return left * right;
        case Op::divide: return right == 0 ? left : left / right;
        case Op::bit_and: return left & right;
        case Op::bit_or: return left | right;
        default: return left ^ right;
    }
}

std::int64_t rounded_down(std::int64_t number, int divisor) { return (number - modulo(number, divisor)) / divisor; }

bool always_fits(const Amount& amount) {
    return amount.least < 0 ? amount.least >= -range_of_pair / 2 && amount.most < range_of_pair / 2
                            : amount.most < range_of_pair;
}

}  // namespace

std::optional<int> constant_value(const Expr& expr) {
    if (expr.kind == Expr::Kind::number) return expr.number;
    if (!is_calculation(expr) || expr.op == Op::wide_multiply || expr.op == Op::wide_divide) return std::nullopt;
    const auto first = constant_value(expr.parts.front());
    const auto last = first ? constant_value(expr.parts.back()) : std::nullopt;
    if (!first || !last) return std::nullopt;
    return static_cast<int>(expr.kind == Expr::Kind::negate ? -*first : true_result(expr.op, *first, *last));
}

int stored_as(Type type, std::int64_t number) {
    switch (type) {
        case Type::bit: return number != 0 ? 1 : 0;
        case Type::byte: return modulo(number, 256);
        case Type::signed_byte:
        case Type::fixed_4_4: return modulo(number + 128, 256) - 128;
        default: return modulo(number, range_of_pair);
    }
}

Amount Amount::of_type(Type type, int number) {
    const int most = stored_as(type, -1);
    return most < 0 ? Amount{number, -128, 127} : Amount{number, 0, most};
}

int Amount::settled() const {
    if (always_fits(*this)) return static_cast<int>(value);
    require(modulo(value, range_of_pair) < range_of_pair / 2);
    return modulo(value, range_of_pair);
}

Amount Amount::combined(Op op, const Amount& other) const {
    Amount result{true_result(op, value, other.value), -range_of_pair, range_of_pair};
    if (op == Op::divide) {
        require(other.settled() != 0);
        result.value = settled() / other.settled();
    }
    if (op == Op::bit_and && other.least >= 0 && always_fits(other)) return {result.value, 0, other.most};
    if (always_fits(*this) && always_fits(other)) {
        if (op <= Op::multiply) {
            std::tie(result.least, result.most) =
                std::minmax({true_result(op, least, other.least), true_result(op, least, other.most),
                             true_result(op, most, other.least), true_result(op, most, other.most)});
        } else if (op == Op::divide) {
            const std::int64_t size = std::max(-least, most);
            result.least = other.least < 0 ? -size : std::min<std::int64_t>(least, 0);
            result.most = other.least < 0 ? size : std::max<std::int64_t>(most, 0);
        }
    }
    if (!always_fits(result)) result.value = modulo(result.value, range_of_pair);
    return result;
}

// In ones, sixteenths or 256ths, as `unit` says.
Amount Evaluator::amount(const Expr& expr, int unit) {
    if (const auto number = constant_value(expr)) return Amount::exactly(std::int64_t{*number} * unit);
    if (expr.kind == Expr::Kind::fraction) {
        const std::int64_t cut = rounded_down(expr.number * unit, 100);
        return Amount::exactly(cut < -range_of_pair / 2 ? cut + range_of_pair : cut);
    }
    if (unit != 1 && !has_fraction(expr)) {
        const Amount whole = needs_16_bits(expr) ? amount(expr, 1) : Amount::of_type(Type::byte, byte(expr));
        return whole.combined(Op::multiply, Amount::exactly(unit));
    }
    if (expr.kind == Expr::Kind::score) return Amount::exactly(score());
    if (!is_calculation(expr)) {
        const Amount own = Amount::of_type(expr.type, expr.type == Type::byte ? byte(expr) : stored(expr));
        const auto scaled = [&](std::int64_t number) { return rounded_down(number * unit, unit_of(expr.type)); };
        return {scaled(own.value), scaled(own.least), scaled(own.most)};
    }
    const Amount left = amount(expr.parts[0], unit);
    if (expr.kind == Expr::Kind::negate) return Amount().combined(Op::subtract, left);
    const bool scales = expr.op == Op::multiply || expr.op == Op::divide;
    return left.combined(expr.op, amount(expr.parts[1], scales ? 1 : unit));
}

int Evaluator::converted(const Expr& expr, Type type) {
    if (type == Type::bit) return holds(expr) ? 1 : 0;
    if (type != Type::byte) return stored_as(type, amount(expr, unit_of(type)).value);
    // A 4.4 name alone gives its top four bits.
    return expr.type == Type::fixed_4_4 ? modulo(stored(expr), 256) / unit_4_4 : byte(expr);
}

int Evaluator::byte(const Expr& expr) {
    using Kind = Expr::Kind;
    if (const auto number = constant_value(expr)) return modulo(*number, 256);
    if (needs_16_bits(expr) || has_fraction(expr)) return modulo(amount(expr, 1).value, 256);
    switch (expr.kind) {
        case Kind::binary: return binary(expr);
        case Kind::negate: return modulo(-byte(expr.parts[0]), 256);
        case Kind::inverse: return holds(expr.parts[0]) ? 0 : 1;
        case Kind::bit: {
            const int bits = stored(expr.parts[0]);
            return bits >> byte(expr.parts[1]) & 1;
        }
        default: return stored(expr);
    }
}

bool Evaluator::holds(const Expr& test) {
    if (const auto number = constant_value(test)) return *number != 0;
    if (test.kind == Expr::Kind::score) return score() != 0;
    if (has_fraction(test)) return amount(test, unit_8_8).settled() != 0;
    return (needs_16_bits(test) ? amount(test, 1).settled() : byte(test)) != 0;
}

bool Evaluator::compares(Op op, const Expr& first, const Expr& second) {
    if (has_fraction(first) || has_fraction(second)) return compares_fractions(op, first, second);
    const bool has_score = first.kind == Expr::Kind::score || second.kind == Expr::Kind::score;
    const bool is_true_value =
        needs_16_bits(first) || needs_16_bits(second) || (constant_value(first) && constant_value(second));
    // Beside a negative number, a byte is signed.
    const bool is_signed = op >= Op::less && (is_negative_number(first) || is_negative_number(second));
    const auto side = [&](const Expr& part) -> std::int64_t {
        if (has_score) return points(part);
        const auto number = constant_value(part);
        if (number && (is_true_value || is_signed)) return *number;
        return is_true_value ? amount(part, 1).settled()
                             : stored_as(is_signed ? Type::signed_byte : Type::byte, byte(part));
    };
    const std::int64_t left = side(first);
    return is_in_order(op, left, side(second));
}

bool Evaluator::compares_fractions(Op op, const Expr& first, const Expr& second) {
    const auto either_names = [&](Type type) { return names(first, type) || names(second, type); };
    const int unit = either_names(Type::fixed_4_4) && !either_names(Type::fixed_8_8) ? unit_4_4 : unit_8_8;
    const auto side = [&](const Expr& part) -> std::int64_t {
        const bool is_whole = needs_16_bits(part) && !has_fraction(part);
        return is_whole ? std::int64_t{amount(part, 1).settled()} * unit : amount(part, unit).settled();
    };
    std::int64_t left = side(first);
    const std::int64_t right = side(second);
    // An 8.8 value is signed beside a negative number, and in `speed < 0` for a `var`. Numbers stand on the right.
    const bool is_number = second.kind == Expr::Kind::fraction || constant_value(second);
    const bool may_ask_sign = is_number && right == 0 && (op == Op::less || op == Op::at_least);
    if ((is_number && right < 0) || (may_ask_sign && first.kind == Expr::Kind::var))
        left = static_cast<std::int16_t>(left);
    require(!may_ask_sign || left < range_of_pair / 2 || !is_calculation(first));
    require(op >= Op::less || std::abs(left - right) != range_of_pair);  // Whether 255.0 is -1.0 is left open.
    return is_in_order(op, left, right);
}

int Evaluator::binary(const Expr& expr) {
    const Expr& first = expr.parts[0];
    const Expr& second = expr.parts[1];
    if (expr.op == Op::both) return holds(first) && holds(second) ? 1 : 0;
    if (expr.op == Op::either) return holds(first) || holds(second) ? 1 : 0;
    if (expr.op >= Op::equal) return compares(expr.op, first, second) ? 1 : 0;
    if (expr.op == Op::divide && (is_negative_number(first) || is_negative_number(second)))
        return signed_quotient(expr);
    const int left = byte(first);
    return modulo(arithmetic(expr.op, left, byte(second)), 256);
}

// The negative number keeps its sign, and the byte beside it has none.
int Evaluator::signed_quotient(const Expr& expr) {
    const auto side = [&](const Expr& part) {
        return is_negative_number(part) ? -modulo(-constant_value(part).value_or(0), 256) : byte(part);
    };
    const int left = side(expr.parts[0]);
    const int right = side(expr.parts[1]);
    require(right != 0 || !is_negative_number(expr.parts[1]));
    return modulo(true_result(Op::divide, left, right), 256);
}

int Evaluator::arithmetic(Op op, int left, int right) {
    switch (op) {
        case Op::wide_multiply: write(cell::temp1, left * right / 256); return left * right;
        case Op::wide_divide:
            write(cell::temp1, right == 0 ? left : left % right);
            return right == 0 ? 255 : left / right;
        default: return static_cast<int>(true_result(op, left, right));
    }
}

}  // namespace woodgrain::proof
