// Some values must wait in RAM: an argument while a later one calls a function, a result that is no plain byte, an
// operand that such a call could change, and what a `select` compares again and again.
//
// Such an expression is replaced by the name of a hidden variable, and becomes that name's only operand. The resolver
// works it out first, and then sees a variable like any other.
#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

// After names are bound, and before RAM is given out.
void hold_values(Analysis& analysis);

inline bool is_held(const Expr& expr) { return expr.kind == Expr::Kind::name && !expr.operands.empty(); }

// Whether it names only constants.
bool is_constant(const Expr& expr, const Symbols& symbols);

// That of its widest variable.
ast::Type type_of(const Expr& expr, const Symbols& symbols);

Expr name_expr(const Symbol& variable, Span where);
Expr number_expr(int value, Span where);
Expr binary_expr(Operator op, Expr left, Expr right);

}  // namespace woodgrain::compiler
