// What the compiler knows of a program, as the names and the line map that tests and profiles use.
#pragma once

#include "compiler/driver/compiler.h"
#include "tools/profile/code_map.h"
#include "tools/regress/symbols.h"

namespace woodgrain::tools {

// Whatever the compiler lists, a test or a trace can name.
void add_variables(const std::vector<compiler::Variable>& variables, GameSymbols& symbols);
GameSymbols game_symbols(const compiler::Result& result);
CodeMap code_map(const compiler::Result& result);

}  // namespace woodgrain::tools
