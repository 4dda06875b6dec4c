// The statements that give variables their starting values. Mistakes are thrown as InputError.
#pragma once

#include "compiler/sema/resolver.h"

namespace woodgrain::compiler {

// For the start of the program, where all RAM is 0.
void start_global(const ast::Var& var, Resolver& resolver, bound::Statements& out);

// With its values, or else as `clear_local` does.
void start_local(const ast::Var& var, Resolver& resolver, bound::Statements& out);
void clear_local(const ast::Var& var, Resolver& resolver, bound::Statements& out);

}  // namespace woodgrain::compiler
