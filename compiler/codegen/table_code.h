#pragma once

#include "compiler/syntax/ast.h"

namespace woodgrain::compiler {

struct Context;

// `data` and `sdata`. After assembly a table stays where it stands, since that may have aligned or labelled it.
void generate_data(Context& context, const ast::Data& data, bool follows_assembly);

}  // namespace woodgrain::compiler
