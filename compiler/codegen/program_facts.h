// What later stages need to know about the program as a whole.
#pragma once

#include "compiler/ir/program.h"
#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler {

// The switches, then the program's dims and consts.
std::vector<ir::Equate> list_equates(const CheckedProgram& checked);

// At least one byte.
std::vector<Operand> choose_scratch(const CheckedProgram& checked);

// For ir::Program::plain_variables.
std::vector<int> list_plain_variables(const CheckedProgram& checked);

// Whether every `sdata` can be kept within a page, and `sread` can be given no other table to read. Its pointer then
// never carries.
bool streams_fit_pages(const CheckedProgram& checked);

}  // namespace woodgrain::compiler
