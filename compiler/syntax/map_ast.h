// Maps as they were written, and the statement that shows one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/syntax/extension_ast.h"

namespace woodgrain::compiler::ast {

struct Map final : Extension::Node {
    Word name;
    std::optional<Word> file;
    std::vector<Word> rows;  // of '.' and 'X'
    bool is_whole = true;    // nothing was lost to a mistake
};

struct ShowMap final : Extension::Node {
    struct Corner {
        Expr x;
        Expr y;
    };

    void for_each_expression(const ExprVisitor& visit) override {
        if (corner) visit(corner->x, ExprRole::read);
        if (corner) visit(corner->y, ExprRole::read);
        if (rows) visit(*rows, ExprRole::read);
    }

    Word name;
    std::optional<Corner> corner;
    std::optional<Expr> rows;
};

}  // namespace woodgrain::compiler::ast
