// Explains a name that nothing defines.
#pragma once

#include "compiler/sema/symbols.h"
#include "support/diagnostics.h"

namespace woodgrain::compiler {

// The actor, sound, sheet or other feature's object of that name, if there is one.
const Symbol* find_object(std::string_view name, const Symbols& symbols);

InputError unknown_name_error(const Word& name, const Symbols& symbols);

}  // namespace woodgrain::compiler
