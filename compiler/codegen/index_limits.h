#pragma once

#include "compiler/codegen/context.h"

namespace woodgrain::compiler {

// Gives each table and array a run-time check that no index goes past its end.
void limit_indexes(Context& context);

}  // namespace woodgrain::compiler
