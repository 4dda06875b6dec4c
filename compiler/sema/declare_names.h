#pragma once

#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler {

// Fills in the symbols: the kernel's RAM map, then the program's tables, functions, dims and consts.
void declare_names(CheckedProgram& checked, const WordUses& uses, Messages& messages);

}  // namespace woodgrain::compiler
