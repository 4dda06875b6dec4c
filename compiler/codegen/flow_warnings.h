#pragma once

#include "compiler/ir/program.h"
#include "compiler/sema/messages.h"

namespace woodgrain::compiler {

// Lines that can't be reached, a stack that may overflow, and a program that runs off its end, in `last_block`.
void warn_about_flow(const ir::Program& program, std::optional<ir::BlockId> last_block, Messages& messages);

}  // namespace woodgrain::compiler
