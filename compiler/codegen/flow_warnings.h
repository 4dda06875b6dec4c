#pragma once

#include <span>

#include "compiler/ir/program.h"
#include "compiler/sema/messages.h"

namespace woodgrain::compiler {

// Lines that can't be reached, a function that runs to its `end`, and a program that runs off its own, in `last_block`.
void warn_about_flow(const ir::Program& program, std::optional<ir::BlockId> last_block,
                     std::span<const ir::BlockId> function_ends, Messages& messages);

}  // namespace woodgrain::compiler
