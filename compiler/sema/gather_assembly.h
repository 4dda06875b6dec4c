#pragma once

#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler {

// Loads the kernel's files and the program's own assembly, and notes the labels and words of the latter.
void gather_assembly(CheckedProgram& checked, AssemblyFiles& files, Messages& messages);

}  // namespace woodgrain::compiler
