// Checks each statement of the syntax tree, and makes the bound tree of them.
#pragma once

#include "compiler/sema/analysis.h"
#include "compiler/sema/resolver.h"

namespace woodgrain::compiler {

// A mistake spoils only its statement.
bound::Statements bind_statements(Analysis& analysis);

// These throw mistakes as InputError.
bound::Statement::Content bind_assignment(const ast::Assign& assignment, Resolver& resolver);
// For an argument, a result or a starting value.
void add_assignment(const Expr& target, const Expr& value, Resolver& resolver, bound::Statements& out);
bound::Statement::Content bind_step(const ast::Step& step, Resolver& resolver);
bound::Statement::Content bind_score(const Expr& value, Resolver& resolver);
bound::Statement::Content bind_picture(const ast::Picture& picture, Resolver& resolver);
bound::Statement::Content bind_command(const ast::Command& command, Resolver& resolver);

}  // namespace woodgrain::compiler
