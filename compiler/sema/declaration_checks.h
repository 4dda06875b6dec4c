// What every feature checks of its declarations. Mistakes are thrown as InputError.
#pragma once

#include "compiler/sema/symbols.h"

namespace woodgrain::compiler {

// `what` completes "… must be from 1 to 255".
int constant_number(const Symbols& symbols, const Expr& expr, std::string_view what, int least, int most);

// `kind` completes "there is already …".
[[noreturn]] void fail_repeated(std::string_view kind, const Word& name, const Word& earlier);

}  // namespace woodgrain::compiler
