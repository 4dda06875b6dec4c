#include "compiler/syntax/walk_names.h"

#include "compiler/syntax/walk.h"

namespace woodgrain::compiler {
namespace {

void visit_names_in(const Expr& expr, ExprRole role, bool is_indexed,
                    const std::function<void(const NameUse&)>& visit) {
    if (expr.kind == Expr::Kind::name) visit({expr, role, is_indexed});
    const bool is_index = expr.kind == Expr::Kind::index;
    const bool is_bit = expr.kind == Expr::Kind::bit;
    for (const Expr& operand : expr.operands) {
        if ((is_index || is_bit) && &operand == expr.operands.data()) {
            // Setting one bit reads the other seven.
            visit_names_in(operand, is_bit && role == ExprRole::written ? ExprRole::stepped : role, is_index, visit);
        } else {
            visit_names_in(operand, role == ExprRole::constant ? role : ExprRole::read, false, visit);
        }
    }
}

}  // namespace

void for_each_name(const Statements& statements, const std::function<void(const NameUse&)>& visit) {
    for_each_statement(statements, [&](const Statement& statement) {
        for_each_expression(statement,
                            [&](const Expr& expr, ExprRole role) { visit_names_in(expr, role, false, visit); });
    });
}

}  // namespace woodgrain::compiler
