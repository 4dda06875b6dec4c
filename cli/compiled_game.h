// Where the compiler meets the emulator: what one knows of a program, in the terms that the other's tools use.
#pragma once

#include "compiler/driver/compiler.h"
#include "emu/profile/code_map.h"
#include "emu/regress/symbols.h"

namespace woodgrain::cli {

emu::GameSymbols game_symbols(const compiler::Result& result);
emu::CodeMap code_map(const compiler::Result& result);

}  // namespace woodgrain::cli
