#pragma once

#include "compiler/codegen/actor_code.h"
#include "compiler/ir/program.h"
#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler {

// Checks each statement and turns it into blocks. The result is usable only without errors.
ir::Program generate(CheckedProgram& checked, ActorCode& actors, Messages& messages);

}  // namespace woodgrain::compiler
