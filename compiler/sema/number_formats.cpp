#include "compiler/sema/number_formats.h"

#include <cstdlib>

#include "compiler/sema/value.h"

namespace woodgrain::compiler {
namespace {

// A number with a hexadecimal letter is itself.
int unpacked(int digits) {
    int number = 0;
    for (int shift = 20; shift >= 0; shift -= 4) {
        if ((digits >> shift & 15) > 9 || digits >> 24 != 0) return digits;
        number = number * 10 + (digits >> shift & 15);
    }
    return number;
}

}  // namespace

Formats Formats::operator|(const Formats& other) const {
    return {has_signed || other.has_signed, has_word || other.has_word,   has_4_4 || other.has_4_4,
            has_8_8 || other.has_8_8,       has_point || other.has_point, has_fixed_var || other.has_fixed_var};
}

const Symbol* variable_in(const Expr& expr, const Symbols& symbols) {
    const Expr& name = expr.kind == Expr::Kind::index ? expr.operands[0] : expr;
    return name.kind == Expr::Kind::name && name.symbol != SymbolId::none ? &symbols[name.symbol] : nullptr;
}

bool is_sum(const Expr& expr) { return expr.is_binary(Operator::add) || expr.is_binary(Operator::subtract); }

bool is_calculation(const Expr& expr) {
    return expr.kind == Expr::Kind::negate || expr.kind == Expr::Kind::complement ||
           (expr.kind == Expr::Kind::binary && (expr.op < Operator::equal || expr.op == Operator::remainder));
}

Formats formats_of(const Expr& expr, const Symbols& symbols) {
    if (expr.kind == Expr::Kind::fraction) return {.has_point = true};
    if (const Symbol* symbol = variable_in(expr, symbols)) {
        Formats formats{.has_signed = symbol->type == ast::Type::signed_byte,
                        .has_word = symbol->type == ast::Type::word,
                        .has_4_4 = symbol->kind == SymbolKind::fixed_4_4,
                        .has_8_8 = symbol->kind == SymbolKind::fixed_8_8};
        formats.has_fixed_var = symbol->is_var && formats.is_fixed_point();
        return formats;
    }
    if (!is_calculation(expr)) return {};
    Formats formats;
    for (const Expr& operand : expr.operands) formats = formats | formats_of(operand, symbols);
    const bool keeps_fractions = expr.kind == Expr::Kind::negate || is_sum(expr) ||
                                 expr.is_binary(Operator::multiply) || expr.is_binary(Operator::divide);
    return keeps_fractions ? formats : Formats{.has_signed = formats.has_signed, .has_word = formats.has_word};
}

bool compares_fractions(const Expr& comparison, const Symbols& symbols) {
    const Formats left = formats_of(comparison.operands[0], symbols);
    const Formats right = formats_of(comparison.operands[1], symbols);
    const Formats both = left | right;
    const bool works_with_4_4 = (left.has_4_4 && is_calculation(comparison.operands[0])) ||
                                (right.has_4_4 && is_calculation(comparison.operands[1]));
    return (left.is_fixed_point() && right.is_fixed_point()) || both.has_point || both.has_fixed_var ||
           works_with_4_4 || (both.is_fixed_point() && both.needs_16_bits());
}

std::optional<int> exact_constant(const Expr& expr, const Symbols& symbols, HexNumbers hex) {
    constexpr std::int64_t largest = 1 << 30;
    const bool unpacks = hex == HexNumbers::packed;
    if (expr.kind == Expr::Kind::number)
        return unpacks && (expr.text[0] == '$' || expr.text[0] == '%') ? unpacked(expr.value) : expr.value;
    if (expr.kind == Expr::Kind::name) {
        const Symbol* symbol = variable_in(expr, symbols);
        if (symbol == nullptr || symbol->kind != SymbolKind::constant || !symbol->operand.value) return std::nullopt;
        return unpacks && symbol->is_hex ? unpacked(*symbol->operand.value) : *symbol->operand.value;
    }
    // `**` and `//` also set temp1, and `~` is the other bits of a byte.
    if (!is_calculation(expr) || expr.kind == Expr::Kind::complement || expr.is_binary(Operator::wide_multiply) ||
        expr.is_binary(Operator::wide_divide))
        return std::nullopt;
    const auto last = exact_constant(expr.operands.back(), symbols, hex);
    if (!last) return std::nullopt;
    if (expr.kind == Expr::Kind::negate) return -*last;
    const auto first = exact_constant(expr.operands[0], symbols, hex);
    if (!first) return std::nullopt;
    const std::int64_t result = apply_operator(expr.op, *first, *last);
    if (std::abs(result) > largest) throw InputError(expr.span, "this value is far too big");
    return static_cast<int>(result);
}

}  // namespace woodgrain::compiler
