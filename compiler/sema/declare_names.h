#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

// Declares the program's tables, functions, dims and consts.
void declare_names(Analysis& analysis);

}  // namespace woodgrain::compiler
