#pragma once

#include "compiler/syntax/cursor.h"

namespace woodgrain::compiler {

constexpr int most_operators = 400;  // in one expression, brackets included

// A value or a condition, with batari Basic's precedence.
Expr parse_expression(Cursor& cursor);

// One of several values that only spaces part, as in `pfpixel x + 1 -2 on`: there ` -2` and ` (` start the next.
Expr parse_argument(Cursor& cursor);

// A name with any index or bit, and no operator after it.
Expr parse_place(Cursor& cursor);

// The value of a const, a dim or a table entry, with the assembler's precedence.
Expr parse_constant(Cursor& cursor);

// Throws the error for two signs that make no comparison, such as `==`, `=>` or `< >`.
[[noreturn]] void refuse_sign(const Token& first, const Token& second);

}  // namespace woodgrain::compiler
