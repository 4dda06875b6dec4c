#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

// Pairs each `for` with its `next`, in the order of the text.
void check_loops(const Analysis& analysis);

// A `callmacro` that is left must be of a macro in assembly.
void check_macro_calls(const Analysis& analysis);

}  // namespace woodgrain::compiler
