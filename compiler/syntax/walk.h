// Visits the parts of a statement, whatever its kind.
#pragma once

#include <functional>

#include "compiler/syntax/ast.h"

namespace woodgrain::compiler {

// The statement's own expressions, but not those of the statements within it.
void for_each_expression(Statement& statement, const std::function<void(Expr&, ExprRole)>& visit);
inline void for_each_expression(const Statement& statement, const std::function<void(const Expr&, ExprRole)>& visit) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the walk itself changes nothing.
    for_each_expression(const_cast<Statement&>(statement), [&](Expr& expr, ExprRole role) { visit(expr, role); });
}

// The labels that it jumps to or calls.
void for_each_destination(const Statement& statement, const std::function<void(const ast::Destination&)>& visit);

}  // namespace woodgrain::compiler
