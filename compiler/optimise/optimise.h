// Makes a program smaller and quicker without changing what it does. docs/optimiser.md has the rules.
#pragma once

#include "compiler/ir/program.h"

namespace woodgrain::compiler {

void optimise(ir::Program& program, const Target& target);

}  // namespace woodgrain::compiler
