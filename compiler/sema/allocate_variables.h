// Finds the bytes of every `var`. Bits are packed, and frames that are never in use together share theirs.
#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

void allocate_variables(Analysis& analysis);

}  // namespace woodgrain::compiler
