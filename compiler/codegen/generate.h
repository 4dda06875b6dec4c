#pragma once

#include "compiler/ir/program.h"
#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler {

// Checks each statement and turns it into blocks. The result is usable only without errors.
ir::Program generate(CheckedProgram& checked, Messages& messages);

}  // namespace woodgrain::compiler
