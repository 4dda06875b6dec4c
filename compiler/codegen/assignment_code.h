#pragma once

#include "compiler/syntax/ast.h"

namespace woodgrain::compiler {

struct Context;

// To a byte, a bit, a fixed-point variable or the score.
void generate_assignment(Context& context, const ast::Assign& assignment);

}  // namespace woodgrain::compiler
