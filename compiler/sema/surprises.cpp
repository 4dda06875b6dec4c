#include "compiler/sema/surprises.h"

#include <fmt/core.h>

#include "compiler/sema/number_formats.h"

namespace woodgrain::compiler {
namespace {

bool is_literal(const Expr& expr, int value) { return expr.kind == Expr::Kind::number && expr.value == value; }

void warn_if_out_of_reach(const Expr& test, const Analysis& analysis) {
    if (test.is_binary(Operator::both) || test.is_binary(Operator::either)) {
        for (const Expr& part : test.operands) warn_if_out_of_reach(part, analysis);
    }
    if (test.kind != Expr::Kind::binary || !is_comparison(test.op)) return;
    const Expr& left = test.operands[0];
    const Expr& right = test.operands[1];
    const Formats formats = formats_of(left, analysis.symbols);
    if (left.is_name("score") || formats.has_signed || compares_fractions(test, analysis.symbols)) return;
    const bool is_below_zero =
        (test.op == Operator::less || test.op == Operator::greater_equal) && is_literal(right, 0);
    const int top = formats.has_word ? 0xFFFF : 0xFF;
    const bool is_above_top =
        (test.op == Operator::greater || test.op == Operator::less_equal) && is_literal(right, top);
    if ((!is_below_zero && !is_above_top) || (formats.has_word && is_calculation(left)) ||
        exact_constant(left, analysis.symbols))
        return;
    const bool holds = test.op == Operator::greater_equal || test.op == Operator::less_equal;
    analysis.messages.warn(
        Warning::constant_test, test.span, fmt::format("this is {} true", holds ? "always" : "never"),
        fmt::format("a {} holds 0 to {}, and wraps round", formats.has_word ? "word" : "variable", top));
}

}  // namespace

void warn_about_surprises(const Analysis& analysis) {
    for_each_statement(analysis.syntax, [&](const Statement& statement) {
        const auto* choice = statement.as<ast::If>();
        if (choice == nullptr) return;
        for (const ast::If::Clause& clause : choice->clauses)
            analysis.messages.attempt([&] { warn_if_out_of_reach(clause.condition, analysis); });
    });
}

}  // namespace woodgrain::compiler
