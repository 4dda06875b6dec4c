// The code of `select`, and of filling an array.
#pragma once

#include <functional>

#include "compiler/sema/bound.h"

namespace woodgrain::compiler {

// As compares or as a table, whichever is smaller.
void generate_select(Context& context, const bound::Select& select,
                     const std::function<ir::BlockId(bound::AnchorId)>& block_of);

void generate_fill(Context& context, const bound::Fill& fill);

}  // namespace woodgrain::compiler
