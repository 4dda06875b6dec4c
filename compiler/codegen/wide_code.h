#pragma once

#include "compiler/sema/bound.h"

namespace woodgrain::compiler {

// Assigns to an 8.8 variable.
void assign_wide(Context& context, const bound::AssignWide& assignment);

}  // namespace woodgrain::compiler
