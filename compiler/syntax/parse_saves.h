// `save` and `load`.
#pragma once

#include <vector>

#include "compiler/syntax/grammars.h"

namespace woodgrain::compiler {

namespace ast {

struct SaveOrLoad final : Extension::Node {
    void for_each_expression(const ExprVisitor& visit) override {
        for (Expr& variable : variables) visit(variable, is_save ? ExprRole::read : ExprRole::written);
    }
    bool is_action() const override { return true; }

    bool is_save = true;
    std::vector<Expr> variables;
};

}  // namespace ast

Grammar saves_grammar();

}  // namespace woodgrain::compiler
