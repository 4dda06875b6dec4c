// Checks the rules that program.h states, which the optimiser and the linker take on trust.
#pragma once

#include <optional>
#include <string>

#include "compiler/ir/program.h"

namespace woodgrain::compiler::ir {

// The first rule that is broken, and where. That is a fault in the compiler, never in the user's program.
std::optional<std::string> verify(const Program& program);

}  // namespace woodgrain::compiler::ir
