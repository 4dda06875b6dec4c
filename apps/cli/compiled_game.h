// Where the compiler meets the emulator: what one knows of a program, in the terms that the other's tools use.
#pragma once

#include "compiler/driver/compiler.h"
#include "tools/profile/code_map.h"
#include "tools/regress/symbols.h"

namespace woodgrain::cli {

tools::GameSymbols game_symbols(const compiler::Result& result);
tools::CodeMap code_map(const compiler::Result& result);

}  // namespace woodgrain::cli
