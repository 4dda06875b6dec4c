// The bytes and bits of RAM that a name in a `save` or a `load` stands for.
#pragma once

#include "compiler/features/saves/record.h"
#include "compiler/sema/resolver.h"

namespace woodgrain::compiler::saves {

// Throws InputError unless it is a variable, a whole array, or an element with a constant index.
std::vector<Cell> cells_of(const Expr& variable, Resolver& resolver);

}  // namespace woodgrain::compiler::saves
