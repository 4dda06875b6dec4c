#include "compiler/assembler/value.h"

namespace woodgrain::assembler {
namespace {

std::uint64_t bits_of(std::int64_t number) { return static_cast<std::uint64_t>(number); }
std::int64_t from_bits(std::uint64_t bits) { return static_cast<std::int64_t>(bits); }

std::int64_t compute(Operator op, std::int64_t a, std::int64_t b) {
    const std::int64_t shift = b >= 0 && b < 64 ? b : 0;
    switch (op) {
        case Operator::negate: return from_bits(0 - bits_of(a));
        case Operator::complement: return ~a;
        case Operator::logical_not: return a == 0 ? 1 : 0;
        case Operator::low_byte: return a & 0xFF;
        case Operator::high_byte: return a >> 8 & 0xFF;
        case Operator::multiply: return from_bits(bits_of(a) * bits_of(b));
        case Operator::divide: return b == 0 ? 0 : b == -1 ? from_bits(0 - bits_of(a)) : a / b;
        case Operator::remainder: return b == 0 || b == -1 ? 0 : a % b;
        case Operator::add: return from_bits(bits_of(a) + bits_of(b));
        case Operator::subtract: return from_bits(bits_of(a) - bits_of(b));
        case Operator::shift_left: return from_bits(bits_of(a) << shift);
        case Operator::shift_right: return a >> shift;
        case Operator::less: return a < b ? 1 : 0;
        case Operator::less_or_equal: return a <= b ? 1 : 0;
        case Operator::greater: return a > b ? 1 : 0;
        case Operator::greater_or_equal: return a >= b ? 1 : 0;
        case Operator::equal: return a == b ? 1 : 0;
        case Operator::not_equal: return a != b ? 1 : 0;
        case Operator::bit_and: return a & b;
        case Operator::bit_xor: return a ^ b;
        case Operator::bit_or: return a | b;
        case Operator::logical_and: return a != 0 && b != 0 ? 1 : 0;
        case Operator::logical_or: return a != 0 || b != 0 ? 1 : 0;
        case Operator::if_then: return a != 0 ? b : 0;
    }
    return 0;
}

bool is_known_false(Value value) { return value.is_known() && value.number == 0; }
bool is_known_true(Value value) { return value.is_known() && value.number != 0; }

}  // namespace

Value apply(Operator op, Value operand) {
    return {.number = compute(op, operand.number, 0), .missing = operand.missing};
}

Value apply(Operator op, Value left, Value right) {
    const SymbolId missing = left.is_known() ? right.missing : left.missing;
    if (missing == SymbolId::none) return {.number = compute(op, left.number, right.number)};
    // One known side can settle a logical operator. Otherwise the number is a guess, which `repeat` looks at.
    switch (op) {
        case Operator::logical_and:
            return is_known_false(left) || is_known_false(right) ? Value{} : Value{.number = 1, .missing = missing};
        case Operator::logical_or:
            return is_known_true(left) || is_known_true(right) ? Value{.number = 1} : Value{.missing = missing};
        case Operator::if_then: return is_known_false(left) ? Value{} : Value{.missing = missing};
        case Operator::divide:
        case Operator::remainder:
        case Operator::shift_left:
        case Operator::shift_right: return {.missing = missing};
        default: return {.number = compute(op, left.number, right.number), .missing = missing};
    }
}

std::int64_t number_of(std::string_view text) {
    std::uint64_t bits = 0;
    if (text.size() > sizeof bits) text.remove_prefix(text.size() - sizeof bits);
    for (const char c : text) bits = bits << 8 | static_cast<unsigned char>(c);
    return from_bits(bits);
}

}  // namespace woodgrain::assembler
