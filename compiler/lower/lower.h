// Generated code takes every byte of RAM to be alike and to keep its value, and the stack to have no end. The passes in
// this folder make that so, with bytes from the pool where they need them.
#pragma once

#include "compiler/sema/checked_program.h"
#include "compiler/sema/messages.h"

namespace woodgrain::compiler::lower {

// All but fit_stack(), which must wait for the optimiser and the banks.
void lower_program(ir::Program& program, CheckedProgram& checked, Messages& messages);

}  // namespace woodgrain::compiler::lower
