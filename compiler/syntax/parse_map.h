// The grammar of `map`, and of `playfield NAME`.
#pragma once

#include "compiler/syntax/grammars.h"

namespace woodgrain::compiler {

Grammar map_grammar();

}  // namespace woodgrain::compiler
