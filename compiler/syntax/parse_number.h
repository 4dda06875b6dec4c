#pragma once

#include "compiler/syntax/expr.h"
#include "compiler/syntax/lexer.h"

namespace woodgrain::compiler {

// A decimal, $hexadecimal (or 0x) or %binary number, or one with a point. Throws InputError if the word is
// none.
Expr parse_number(const Token& token);

}  // namespace woodgrain::compiler
