// A statement that a feature has parsed with a grammar of its own. Only that feature looks inside it, with
// Statement::as<ItsNode>().
#pragma once

#include <functional>
#include <memory>

#include "compiler/syntax/expr.h"

namespace woodgrain::compiler {

// What a statement does with one of its expressions.
enum class ExprRole {
    read,
    written,
    constant,  // worked out by the compiler, so a variable stands for its address
    stepped,   // read and written
};

using ExprVisitor = std::function<void(Expr&, ExprRole)>;

namespace ast {

struct Extension {
    struct Node {
        virtual ~Node() = default;
        // Only the expressions that this visits have their names bound.
        virtual void for_each_expression(const ExprVisitor& /*visit*/) {}
        // Whether it declares nothing, so that it can be left out where a constant test switches it off.
        virtual bool is_action() const { return false; }
    };

    std::unique_ptr<Node> node;
};

}  // namespace ast
}  // namespace woodgrain::compiler
