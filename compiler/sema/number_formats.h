// What an expression is made of, which decides how it is worked out.
#pragma once

#include "compiler/sema/symbols.h"

namespace woodgrain::compiler {

// The kinds of number in the sum itself. A test, an index or an argument within it is a byte, and a mask sees a
// fixed-point variable as one.
struct Formats {
    bool has_signed = false;
    bool has_word = false;
    bool has_4_4 = false;
    bool has_8_8 = false;
    bool has_point = false;  // a number that is written with one
    bool has_fixed_var = false;

    bool is_fixed_point() const { return has_4_4 || has_8_8 || has_point; }
    bool needs_16_bits() const { return has_signed || has_word; }
    Formats operator|(const Formats& other) const;
};

Formats formats_of(const Expr& expr, const Symbols& symbols);

// The symbol of a name or of an array's element.
const Symbol* variable_in(const Expr& expr, const Symbols& symbols);

bool is_sum(const Expr& expr);
// Whether it is made with a sign or an operator that gives a number, rather than a test.
bool is_calculation(const Expr& expr);

// Beside a byte or a whole number, a fixed-point `dim` is still one byte, as published games need.
bool compares_fractions(const Expr& comparison, const Symbols& symbols);

// The value of whole constants joined by operators, with no step cut to a byte. In the score, $10 is ten.
enum class HexNumbers { binary, packed };
std::optional<int> exact_constant(const Expr& expr, const Symbols& symbols, HexNumbers hex = HexNumbers::binary);

}  // namespace woodgrain::compiler
