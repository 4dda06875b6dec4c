// Arithmetic in 16 bits that knows the range of each result. The range decides whether a division or a comparison is
// signed, and lets whatever fits in one byte be worked out in one.
#pragma once

#include "compiler/sema/value.h"

namespace woodgrain::compiler {

struct Range {
    int least = 0;
    int most = 0;

    bool is_within(Range other) const { return least >= other.least && most <= other.most; }
    bool is_signed() const { return least < 0; }
};

constexpr Range byte_range{0, 0xFF};
constexpr Range signed_byte_range{-0x80, 0x7F};
constexpr Range word_range{0, 0xFFFF};
constexpr Range signed_word_range{-0x8000, 0x7FFF};

struct Number {
    Value pair;   // in two's complement
    Range range;  // within word_range or signed_word_range, unless the number is a constant

    static Number constant(int number);
    static Number byte(Value byte);
    static Number signed_byte(Value byte);
    static Number word(Value high, Value low);
    // A 4.4 byte, in 256ths.
    static Number widened(Value sixteenths);

    std::optional<int> known() const;
    // The same bits, with the top one as a sign.
    Number as_signed() const;
    // The same bits, with no sign.
    Number as_unsigned() const;
    Value low_byte() const;
    Value high_byte() const;
};

// Division rounds towards zero. A result that may not fit in 16 bits wraps round.
Number calculate(Operator op, Number left, Number right);
// Rounds down. `divisor` is a power of two.
Number floor_divide(Number dividend, int divisor);
// Compares the true values.
Value compare(Operator op, Number left, Number right);

}  // namespace woodgrain::compiler
