// The kernel calls `minikernel` on a set cycle, with no time for a bank switch, so that assembly moves to its bank.
#pragma once

#include "compiler/sema/checked_program.h"
#include "compiler/sema/messages.h"

namespace woodgrain::compiler::banks {

// In a layout of the author's own. The assembly and the tables that it needs go with it.
void move_minikernel_to_kernel(ir::Program& program, const CheckedProgram& checked, Messages& messages);

}  // namespace woodgrain::compiler::banks
