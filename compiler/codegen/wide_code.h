#pragma once

#include "compiler/sema/symbols.h"
#include "compiler/sema/value.h"

namespace woodgrain::compiler {

struct Context;

// Assigns to an 8.8 variable.
void assign_wide(Context& context, const Symbol& target, const WideValue& value);

}  // namespace woodgrain::compiler
