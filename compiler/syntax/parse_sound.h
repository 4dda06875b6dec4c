// `sound`, `instrument` and `music`, and the `play` and `stop` that name them.
#pragma once

#include "compiler/syntax/grammars.h"

namespace woodgrain::compiler {

Grammar sound_grammar();

}  // namespace woodgrain::compiler
