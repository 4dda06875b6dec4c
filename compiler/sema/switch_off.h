// Takes out the code that a constant test switches off, with the routines, tables and variables that only it uses.
// No later step sees them, so they cost no ROM, no RAM and no part of the kernel.
#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

// Once constants have their values. It fills in Analysis::switched_off.
void switch_off_code(Analysis& analysis);

}  // namespace woodgrain::compiler
