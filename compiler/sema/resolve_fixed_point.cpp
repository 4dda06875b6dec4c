// An expression takes its number format from the variable that it is assigned to.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/sema/resolver.h"

namespace woodgrain::compiler {
namespace {

// A literal's fraction is cut, after a negative one has been taken from the top of the range.
std::optional<int> scaled_literal(const Expr& expr, int scale) {
    if (expr.kind == Expr::Kind::fraction) return static_cast<int>(expr.fraction * scale);
    if (expr.kind != Expr::Kind::negate || expr.operands[0].kind != Expr::Kind::fraction) return std::nullopt;
    return static_cast<int>((256 - expr.operands[0].fraction) * scale);
}

WideValue wide_constant(int value) {
    return {.whole = Value::constant(value >> 8), .fraction = Value::constant(value)};
}

WideValue wide_node(WideValue::Kind kind, WideValue first, std::optional<WideValue> second) {
    WideValue node{.kind = kind};
    node.parts.push_back(std::move(first));
    if (second) node.parts.push_back(std::move(*second));
    return node;
}

Value times_16(Value whole) { return Value::arithmetic(Operator::multiply, std::move(whole), Value::constant(16)); }

bool is_sum(const Expr& expr) { return expr.is_binary(Operator::add) || expr.is_binary(Operator::subtract); }

// Compares a byte with a literal in 256ths, working the byte out only once.
Value byte_comparison(Operator op, Value byte, int literal, bool literal_is_first) {
    Value whole = Value::constant(literal >> 8);
    if (literal % 256 == 0) {
        return literal_is_first ? Value::comparison(op, std::move(whole), std::move(byte))
                                : Value::comparison(op, std::move(byte), std::move(whole));
    }
    if (op == Operator::equal || op == Operator::not_equal) {
        const Operator never_or_always = op == Operator::equal ? Operator::less : Operator::greater_equal;
        return Value::comparison(never_or_always, std::move(byte), Value::constant(0));
    }
    const bool asks_less = (op == Operator::less || op == Operator::less_equal) != literal_is_first;
    return Value::comparison(asks_less ? Operator::less_equal : Operator::greater, std::move(byte), std::move(whole));
}

}  // namespace

bool Resolver::has_fixed_point(const Expr& expr) const {
    if (expr.kind == Expr::Kind::fraction) return true;
    if (expr.kind == Expr::Kind::name)
        return kind_of(expr) == SymbolKind::fixed_4_4 || kind_of(expr) == SymbolKind::fixed_8_8;
    const bool scales = expr.is_binary(Operator::multiply) || expr.is_binary(Operator::divide);
    if (expr.kind != Expr::Kind::negate && !is_sum(expr) && !scales) return false;
    return std::any_of(expr.operands.begin(), expr.operands.end(),
                       [&](const Expr& operand) { return has_fixed_point(operand); });
}

WideValue Resolver::value_8_8(const Expr& expr) {
    using Kind = WideValue::Kind;
    if (const auto literal = scaled_literal(expr, 256)) return wide_constant(*literal);
    if (!has_fixed_point(expr)) {
        // `speed ^ 255` changes only the whole part.
        const bool masks_whole_part = is_bitwise(expr) && kind_of(expr.operands[0]) == SymbolKind::fixed_8_8;
        return {.whole = stepping_value(expr),
                .fraction = masks_whole_part ? Value::load(symbol_of(expr.operands[0])->fraction) : Value::constant(0)};
    }
    if (const Symbol* symbol = symbol_of(expr)) {
        if (symbol->kind == SymbolKind::fixed_4_4)
            return {.kind = Kind::widened, .whole = Value::load(symbol->operand)};
        return {.whole = Value::load(symbol->operand), .fraction = Value::load(symbol->fraction)};
    }
    if (expr.kind == Expr::Kind::negate)
        return wide_node(Kind::difference, wide_constant(0), value_8_8(expr.operands[0]));
    if (is_sum(expr)) {
        WideValue first = value_8_8(expr.operands[0]);
        return wide_node(expr.op == Operator::add ? Kind::sum : Kind::difference, std::move(first),
                         value_8_8(expr.operands[1]));
    }
    const bool is_swapped = expr.op == Operator::multiply && !has_fixed_point(expr.operands[0]);
    const Expr& scale = expr.operands[is_swapped ? 0 : 1];
    WideValue scaled = wide_node(expr.op == Operator::multiply ? Kind::product : Kind::quotient,
                                 value_8_8(expr.operands[is_swapped ? 1 : 0]), std::nullopt);
    scaled.whole = whole_scale(scale);
    return scaled;
}

Value Resolver::whole_scale(const Expr& expr) {
    const bool is_whole_literal = expr.kind == Expr::Kind::fraction && expr.fraction == static_cast<int>(expr.fraction);
    if (has_fixed_point(expr) && !is_whole_literal) {
        throw InputError(expr.span, "a fixed-point value can only be multiplied or divided by a whole number",
                         "for `* 0.75`, write `* 3 / 4`");
    }
    return value(expr);
}

Value Resolver::value_4_4(const Expr& expr, const Expr& target) {
    if (!has_fixed_point(expr)) {
        const bool masks_raw_byte =
            expr.kind == Expr::Kind::binary && kind_of(expr.operands[0]) == SymbolKind::fixed_4_4;
        return masks_raw_byte ? value(expr) : times_16(stepping_value(expr));
    }
    if (is_sum(expr) && expr.operands[0].is_name(target.text) && expr.operands[1].kind == Expr::Kind::number &&
        expr.operands[1].text == "1") {
        return Value::arithmetic(expr.op, value(target), Value::constant(16));
    }
    return sixteenths(expr);
}

Value Resolver::sixteenths(const Expr& expr) {
    if (const auto literal = scaled_literal(expr, 16)) return Value::constant(*literal);
    if (!has_fixed_point(expr)) {
        Value raw = value(expr);
        if (raw.known() != 0) {
            messages_.warn(Warning::whole_added_to_4_4, expr.span,
                           "beside a 4.4 value, a whole number counts sixteenths",
                           raw.known() ? fmt::format("for whole units, write `{}.0`", *raw.known())
                                       : "for whole units, multiply it by 16");
        }
        return raw;
    }
    if (const Symbol* symbol = symbol_of(expr)) {
        if (symbol->kind == SymbolKind::fixed_4_4) return Value::load(symbol->operand);
        return Value::arithmetic(
            Operator::bit_or, times_16(Value::load(symbol->operand)),
            Value::arithmetic(Operator::divide, Value::load(symbol->fraction), Value::constant(16)));
    }
    if (expr.kind == Expr::Kind::negate)
        return Value::arithmetic(Operator::subtract, Value::constant(0), sixteenths(expr.operands[0]));
    const bool is_swapped = expr.op == Operator::multiply && !has_fixed_point(expr.operands[0]);
    Value first = sixteenths(expr.operands[is_swapped ? 1 : 0]);
    const Expr& second = expr.operands[is_swapped ? 0 : 1];
    return Value::arithmetic(expr.op, std::move(first), is_sum(expr) ? sixteenths(second) : whole_scale(second));
}

// A test looks at one byte of a fixed-point variable, unless the other side is written with a point.
std::optional<Value> Resolver::fixed_point_comparison(const Expr& expr) {
    const Expr& left = expr.operands[0];
    const Expr& right = expr.operands[1];
    const bool literal_is_first = scaled_literal(left, 1).has_value();
    if (!literal_is_first && !scaled_literal(right, 1)) return std::nullopt;
    const Expr& other = literal_is_first ? right : left;
    if (kind_of(other) == SymbolKind::fixed_4_4) return Value::comparison(expr.op, sixteenths(left), sixteenths(right));
    if (kind_of(other) != SymbolKind::fixed_8_8 && has_fixed_point(other)) return std::nullopt;
    if (!has_fixed_point(other)) {
        const int literal = *scaled_literal(literal_is_first ? left : right, 256);
        return byte_comparison(expr.op, compared_value(other), literal, literal_is_first);
    }
    const WideValue a = value_8_8(left);
    const WideValue b = value_8_8(right);
    if (a.whole.has_effects() || b.whole.has_effects()) return std::nullopt;
    return Value::choice(Value::comparison(Operator::equal, a.whole, b.whole),
                         Value::as_number(Value::comparison(expr.op, a.fraction, b.fraction)),
                         Value::as_number(Value::comparison(expr.op, a.whole, b.whole)));
}

}  // namespace woodgrain::compiler
