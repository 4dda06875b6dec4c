#include "compiler/sema/surprises.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace woodgrain::compiler {
namespace {

bool is_decimal_literal(const Expr& expr) { return expr.kind == Expr::Kind::number && is_digit(expr.text[0]); }

bool is_literal(const Expr& expr, int value) { return expr.kind == Expr::Kind::number && expr.value == value; }

class SurpriseFinder {
public:
    explicit SurpriseFinder(const Analysis& analysis) : analysis_(analysis), messages_(analysis.messages) {}

    template <typename OtherStatement>
    void operator()(const OtherStatement& /*statement*/) const {}

    void operator()(const ast::Assign& assignment) const {
        const Expr& target = assignment.target;
        const Expr& value = assignment.value;
        if (target.is_name("score")) return check_score_sum(value);
        check_read(target.kind == Expr::Kind::bit ? target : value);
    }

    void operator()(const ast::Step& step) const {
        if (step.target.is_name("score")) warn_of_score_as_byte(step.target.span);
    }

    void operator()(const ast::If& choice) const {
        for (const ast::If::Clause& clause : choice.clauses) {
            check_read(clause.condition);
            check_test(clause.condition);
        }
    }

    void operator()(const ast::Command& command) const {
        for (const Expr& argument : command.arguments) check_read(argument);
    }

private:
    const Symbol* symbol_of(const Expr& expr) const {
        return expr.kind == Expr::Kind::name && expr.symbol != SymbolId::none ? &analysis_.symbols[expr.symbol]
                                                                              : nullptr;
    }

    void check_read(const Expr& expr) const {
        const bool takes_address = expr.kind == Expr::Kind::value_of || expr.kind == Expr::Kind::low_byte ||
                                   expr.kind == Expr::Kind::high_byte;
        if (takes_address) return;
        for (const Expr& operand : expr.operands) check_read(operand);
        if (is_decimal_literal(expr) && parse_decimal(expr.text) != expr.value) {
            messages_.warn(Warning::octal, expr.span, fmt::format("`{}` is octal, and so {}", expr.text, expr.value),
                           "leave out the leading zero");
        }
    }

    void check_test(const Expr& test) const {
        if (test.kind != Expr::Kind::binary) return;
        const Expr& left = test.operands[0];
        const Expr& right = test.operands[1];
        if (test.op == Operator::both || test.op == Operator::either) {
            check_test(left);
            check_test(right);
        }
        if (!is_comparison(test.op)) return;
        if (left.is_name("score") && is_decimal_literal(right) && right.value > 0) return check_score_test(right);
        const bool is_below_zero =
            (test.op == Operator::less || test.op == Operator::greater_equal) && is_literal(right, 0);
        const bool is_above_top =
            (test.op == Operator::greater || test.op == Operator::less_equal) && is_literal(right, 0xFF);
        if (!is_below_zero && !is_above_top) return;
        const bool holds = test.op == Operator::greater_equal || test.op == Operator::less_equal;
        messages_.warn(Warning::constant_test, test.span, fmt::format("this is {} true", holds ? "always" : "never"),
                       "a variable holds 0 to 255, and wraps round");
    }

    void check_score_sum(const Expr& sum) const {
        if (sum.kind != Expr::Kind::binary) return;
        const bool adds = sum.op == Operator::add || sum.op == Operator::subtract;
        for (const Expr& term : sum.operands) {
            if (!adds && term.is_name("score")) warn_of_score_as_byte(term.span);
            check_score_sum(term);
        }
    }

    void warn_of_score_as_byte(Span where) const {
        messages_.warn(Warning::score_as_byte, where, "here `score` is only its first two digits",
                       "all six work only in sums such as `score = score + 1`");
    }

    void check_score_test(const Expr& number) const {
        std::string message = fmt::format(
            "a test sees only the first two digits of `score`, so it can't be compared with {}", number.text);
        std::string hint = "`score[0]` to `score[2]` hold two digits each, to compare with numbers such as `$50`";
        if (number.value > 0xFF) return messages_.error(number.span, std::move(message), std::move(hint));
        messages_.warn(Warning::score_as_byte, number.span, std::move(message), std::move(hint));
    }

    const Analysis& analysis_;
    Messages& messages_;
};

}  // namespace

void warn_about_surprises(const Analysis& analysis) {
    const SurpriseFinder finder(analysis);
    for_each_statement(analysis.syntax, [&](const Statement& statement) { std::visit(finder, statement.content); });
}

}  // namespace woodgrain::compiler
