// What later stages need to know about the program as a whole.
#pragma once

#include "compiler/ir/program.h"
#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler {

// The switches, then the program's dims and consts.
std::vector<ir::Equate> list_equates(const CheckedProgram& checked);

// At least one byte.
std::vector<Operand> choose_scratch(const CheckedProgram& checked);

bool assembly_encloses_code(const CheckedProgram& checked);

}  // namespace woodgrain::compiler
