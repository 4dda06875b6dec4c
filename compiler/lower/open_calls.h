// Makes sure that every call is returned from or leaves nothing on the stack, and that every return has a call.
#pragma once

#include "compiler/sema/checked_program.h"
#include "compiler/sema/messages.h"

namespace woodgrain::compiler::lower {

// A gosub that can never return becomes a jump. Where a `goto` leaves a routine for good and the stack would fill up,
// it is emptied there.
void drop_endless_calls(ir::Program& program, const CheckedProgram& checked, Messages& messages);

// A `return` that the main program must come to is an error, and one that it may come to is a warning.
void check_returns(const ir::Program& program, const CheckedProgram& checked, Messages& messages);

// In the finished program, has a test fail at any such `return`.
void limit_returns(ir::Program& program);

// A function has one set of arguments, and the stack has room for few calls.
void refuse_recursive_functions(const ir::Program& program, Messages& messages);

}  // namespace woodgrain::compiler::lower
