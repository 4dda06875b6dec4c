#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

// Refuses what would build, but could never do what it says.
void refuse_nonsense(const Analysis& analysis);

// The value of an expression that has only numbers and constants in it.
std::optional<int> constant_of(const Expr& expr, const Symbols& symbols);

}  // namespace woodgrain::compiler
