// The parts of a kernel that a program can do without.
#pragma once

#include "compiler/ir/program.h"
#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler {

// Defines a switch such as `wg_ball_unused` for each part that none of the program's code can reach.
void switch_off_unused_parts(const CheckedProgram& checked, ir::Program& program);

}  // namespace woodgrain::compiler
