#pragma once

#include "compiler/codegen/context.h"

namespace woodgrain::compiler {

// Gives each table and array a run-time check that no index goes past its end.
void limit_indexes(Context& context);

// A bit array is indexed by bytes, so its limit is checked where the whole index is in A.
ir::Limit limit_of_bit_index(const Symbol& array);

}  // namespace woodgrain::compiler
