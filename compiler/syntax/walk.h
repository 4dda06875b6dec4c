// Visits the parts of a statement, whatever its kind.
#pragma once

#include <functional>

#include "compiler/syntax/ast.h"

namespace woodgrain::compiler {

// What a statement does with one of its expressions.
enum class ExprRole {
    read,
    written,
    constant,  // worked out by the compiler, so a variable stands for its address
    stepped,   // read and written
};

// The statement's own expressions, but not those of the statements within it.
void for_each_expression(Statement& statement, const std::function<void(Expr&, ExprRole)>& visit);

// The labels that it jumps to or calls.
void for_each_destination(const Statement& statement, const std::function<void(const ast::Destination&)>& visit);

}  // namespace woodgrain::compiler
