#pragma once

#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler {

// Pairs each `for` with its `next`, in the order of the text.
void check_loops(const CheckedProgram& checked, Messages& messages);

// A `callmacro` that is left must be of a macro in assembly. `basic_macros` serve as suggestions.
void check_macro_calls(const CheckedProgram& checked, const std::vector<std::string>& basic_macros, Messages& messages);

}  // namespace woodgrain::compiler
