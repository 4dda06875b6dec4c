// bound tree → blocks → optimised blocks → assembly → ROM
#pragma once

#include "compiler/driver/compiler.h"
#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

// Fills in all of the result but its diagnostics and the files read. Mistakes go to the analysis's messages.
// Gives the bytes by which the program is too large, if it is. `slow_percent` is that of PassOptions.
int run_back_end(Analysis& analysis, const Options& options, int slow_percent, Result& result);

}  // namespace woodgrain::compiler
