// The grammar of `screen`, `drawscreen NAME` and `print`.
#pragma once

#include "compiler/syntax/grammars.h"

namespace woodgrain::compiler {

Grammar text_grammar();

}  // namespace woodgrain::compiler
