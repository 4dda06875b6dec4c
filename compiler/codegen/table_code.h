#pragma once

#include "compiler/sema/bound.h"

namespace woodgrain::compiler {

// `data` and `sdata`. After assembly a table stays where it stands, since that may have aligned or labelled it.
void generate_data(Context& context, const bound::Data& data, bool follows_assembly);

}  // namespace woodgrain::compiler
