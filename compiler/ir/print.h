// The IR as text, for people. docs/optimiser.md explains the notation.
#pragma once

#include <string>

#include "compiler/ir/program.h"

namespace woodgrain::compiler::ir {

std::string print(const Program& program);

}  // namespace woodgrain::compiler::ir
