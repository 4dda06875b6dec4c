#pragma once

#include "compiler/ir/program.h"
#include "compiler/sema/checked_program.h"
#include "compiler/sema/feature.h"
#include "compiler/sema/messages.h"

namespace woodgrain::compiler {

// Turns the bound tree into blocks. The result is usable only without errors.
ir::Program generate(const CheckedProgram& checked, Features features, Messages& messages);

}  // namespace woodgrain::compiler
