// -D: each definition is read as a `const` line above the program, and its value replaces that of any other `const` of
// its name.
#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

// Straight after parsing.
void apply_definitions(Analysis& analysis);

// A misspelt name would otherwise build the wrong variant in silence.
void check_definitions(Analysis& analysis);

}  // namespace woodgrain::compiler
