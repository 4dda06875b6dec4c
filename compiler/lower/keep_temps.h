// The kernel, the compiler's own code and calls of functions all borrow temp1 to temp7. Where the program reads a temp
// after one of them, it gets a copy in the pool: each store goes to both bytes, and that read goes to the copy.
//
// A function's arguments are values of its own, though they arrive in the same temps.
#pragma once

#include "compiler/sema/checked_program.h"
#include "compiler/sema/messages.h"

namespace woodgrain::compiler::lower {

void keep_temps(ir::Program& program, CheckedProgram& checked, Messages& messages);

}  // namespace woodgrain::compiler::lower
