#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

// Loads the kernel's files and the program's own assembly, and notes the labels and words of the latter.
void gather_assembly(Analysis& analysis);

}  // namespace woodgrain::compiler
