// What expressions compute with: 64-bit numbers that may also be strings, and may not be known yet.
#pragma once

#include <cstdint>
#include <string_view>

#include "compiler/assembler/interner.h"

namespace woodgrain::assembler {

// `origin` stands for the address of a segment that has had no `org`.
enum class SymbolId : std::uint32_t { none = 0, origin = 1 };

struct Value {
    std::int64_t number = 0;
    TextId text = TextId::none;         // if it is a string
    SymbolId missing = SymbolId::none;  // the symbol that keeps it from being known

    bool is_known() const { return missing == SymbolId::none; }
    bool is_string() const { return text != TextId::none; }
    bool operator==(const Value&) const = default;
};

// clang-format off
enum class Operator : std::uint8_t {
    negate, complement, logical_not, low_byte, high_byte,
    multiply, divide, remainder, add, subtract, shift_left, shift_right,
    less, less_or_equal, greater, greater_or_equal, equal, not_equal,
    bit_and, bit_xor, bit_or, logical_and, logical_or, if_then,
};
// clang-format on

constexpr bool is_unary(Operator op) { return op <= Operator::high_byte; }

// Arithmetic wraps, and division by zero gives 0.
Value apply(Operator op, Value operand);
Value apply(Operator op, Value left, Value right);

// A string used as a number is its last eight bytes, the first of them highest.
std::int64_t number_of(std::string_view text);

}  // namespace woodgrain::assembler
