// Explains a name that nothing defines.
#pragma once

#include "compiler/sema/symbols.h"
#include "support/diagnostics.h"

namespace woodgrain::compiler {

InputError unknown_name_error(const Word& name, const Symbols& symbols);

}  // namespace woodgrain::compiler
