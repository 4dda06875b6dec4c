#pragma once

#include "compiler/syntax/ast.h"

namespace woodgrain::compiler {

struct Context;

// `score = value`, in six decimal digits.
void assign_score(Context& context, const Expr& value);

}  // namespace woodgrain::compiler
