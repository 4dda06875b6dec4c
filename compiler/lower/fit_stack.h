// Makes calls fit the stack, however deep they nest. It first takes the free bytes below the stack. Then the compiler's
// own short routines are put in line, and last, a call moves the stack's top bytes to the pool until it has returned.
//
// Inlining, tail calls and banks all change the depth, so this comes after them.
#pragma once

#include <optional>

#include "compiler/sema/checked_program.h"
#include "compiler/sema/messages.h"

namespace woodgrain::compiler::lower {

// Puts routines in line where the stack is short. Where only running the program can tell the depth, a test checks it.
void limit_stack(ir::Program& program, const CheckedProgram& checked);

// After that, and once trampolines stand in for some instructions of `optimised`, whose registers they hide. `memory`
// is a copy of the program's, which gets the bytes that are taken. Gives the mistake if the calls can't be made to fit.
std::optional<InputError> fit_stack(ir::Program& program, const ir::Program& optimised, const CheckedProgram& checked,
                                    MemoryModel& memory);

// Before optimising: names the calls at which batari Basic, which does none of this, overwrites something.
void name_deep_calls(const ir::Program& program, const CheckedProgram& checked, Messages& messages);

}  // namespace woodgrain::compiler::lower
