// Expressions, words and labels as they were written: what statements are made of.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/source.h"

namespace woodgrain::compiler {

// clang-format off
enum class Operator {
    add, subtract, multiply, divide, wide_multiply, wide_divide, bit_and, bit_or, bit_xor,
    equal, not_equal, less, less_equal, greater, greater_equal,
    both, either,
    shift_left, shift_right, remainder,  // only in constants
};
// clang-format on

constexpr bool is_comparison(Operator op) { return op >= Operator::equal && op <= Operator::greater_equal; }

// Which declaration a name means.
enum class SymbolId : std::uint32_t { none };

struct Expr {
    enum class Kind {
        number,      // `value`; `text` is its spelling
        fraction,    // a number with a point: `fraction`
        name,        // `text`, dots included
        string,      // `text`, without its quotes
        value_of,    // #operand
        low_byte,    // <operand
        high_byte,   // >operand
        negate,      // -operand
        complement,  // ~operand
        invert,      // !operand
        binary,      // operand op operand
        index,       // operand[operand]
        member,      // name[operand].property: `text` is name.property
        bit,         // operand{operand}
        call,        // text(operands)
    };

    Kind kind = Kind::number;
    Span span;
    std::string text;
    int value = 0;
    double fraction = 0;
    Operator op = Operator::add;
    std::vector<Expr> operands;
    bool is_bracketed = false;
    SymbolId symbol = SymbolId::none;  // of a name or a call, once names are bound
    Span spelling;                     // of a name that a def pasted in, within that def

    bool is_name(std::string_view name) const { return kind == Kind::name && text == name; }
    bool is_binary(Operator wanted) const { return kind == Kind::binary && op == wanted; }
};

inline bool is_bitwise(const Expr& expr) {
    return expr.is_binary(Operator::bit_and) || expr.is_binary(Operator::bit_or) || expr.is_binary(Operator::bit_xor);
}

// The name of a variable, or of the function that is called.
inline Word name_of(const Expr& expr) {
    const auto length = std::min(expr.span.length, static_cast<std::uint32_t>(expr.text.size()));
    const bool is_pasted = expr.spelling.file != nullptr;
    return {expr.text, is_pasted ? expr.span : Span{expr.span.file, expr.span.offset, length}, expr.spelling};
}

// A def or a macro. It is gone from the tree, since its text stands in for each use.
struct PastedName {
    Word name;
    std::vector<Span> uses;
};

namespace ast {

struct Destination {
    Word label;
    std::optional<int> bank;
    Span bank_span;
};

}  // namespace ast

}  // namespace woodgrain::compiler
