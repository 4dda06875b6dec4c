// As in QBasic, a function may give its result by assigning to its own name.
#pragma once

#include "compiler/syntax/ast.h"

namespace woodgrain::compiler {

// In each function that does, the name becomes a local, and every way out that gives no value returns it.
void name_results(Statements& program);

}  // namespace woodgrain::compiler
