// Visits every name in a program's expressions, however deep it lies.
#pragma once

#include <functional>

#include "compiler/syntax/ast.h"

namespace woodgrain::compiler {

struct NameUse {
    const Expr& name;
    ExprRole role = ExprRole::read;
    bool is_indexed = false;
};

void for_each_name(const Statements& statements, const std::function<void(const NameUse&)>& visit);

}  // namespace woodgrain::compiler
