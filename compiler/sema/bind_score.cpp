// `score = …` is a sum in which a number gives up to six digits, and a variable two.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/sema/bind_statements.h"

namespace woodgrain::compiler {
namespace {

constexpr int score_limit = 1'000'000;

struct ScoreTerm {
    const Expr* expr = nullptr;
    bool is_added = true;
};

void flatten_terms(const Expr& expr, bool is_added, std::vector<ScoreTerm>& terms) {
    if (expr.kind == Expr::Kind::negate) return flatten_terms(expr.operands[0], !is_added, terms);
    if (!expr.is_binary(Operator::add) && !expr.is_binary(Operator::subtract))
        return terms.push_back({&expr, is_added});
    flatten_terms(expr.operands[0], is_added, terms);
    flatten_terms(expr.operands[1], is_added == (expr.op == Operator::add), terms);
}

// $10 is ten, as it is in a variable; a number with a hexadecimal letter is itself.
int unpacked(int digits) {
    int number = 0;
    for (int shift = 20; shift >= 0; shift -= 4) {
        if ((digits >> shift & 15) > 9 || digits >> 24 != 0) return digits;
        number = number * 10 + (digits >> shift & 15);
    }
    return number;
}

// Nothing unless the term is constant.
std::optional<int> points_of(const Expr& expr, const Resolver& resolver) {
    std::optional<int> number;
    if (expr.kind == Expr::Kind::number) {
        const bool is_decimal = expr.text[0] != '$' && expr.text[0] != '%';
        number = !is_decimal ? unpacked(expr.value) : expr.text.size() > 9 ? score_limit : std::stoi(expr.text);
    } else if (expr.is_binary(Operator::multiply)) {
        const auto a = points_of(expr.operands[0], resolver);
        const auto b = points_of(expr.operands[1], resolver);
        if (a && b) number = static_cast<int>(std::min<std::int64_t>(std::int64_t{*a} * *b, score_limit));
    } else if (const Symbol* symbol = resolver.symbol_of(expr);
               symbol != nullptr && symbol->kind == SymbolKind::constant) {
        number = symbol->operand.value;
        if (number && symbol->is_hex) number = unpacked(*number);
    }
    if (number && std::abs(*number) >= score_limit)
        throw InputError(expr.span, fmt::format("{} does not fit in the score's six digits", expr.span.text()));
    return number;
}

}  // namespace

bound::AssignScore bind_score(const Expr& value, Resolver& resolver) {
    std::vector<ScoreTerm> terms;
    flatten_terms(value, true, terms);
    const auto itself = std::ranges::find_if(terms, [&](const ScoreTerm& term) {
        const Symbol* symbol = term.is_added ? resolver.symbol_of(*term.expr) : nullptr;
        return symbol != nullptr && symbol->name == "score";
    });
    bound::AssignScore sum{.adds_to_score = itself != terms.end()};
    if (sum.adds_to_score) {
        terms.erase(itself);
    } else if (terms.size() == 2 && points_of(*terms[0].expr, resolver) == 0) {
        sum.adds_to_score = true;
        resolver.analysis().messages.warn(Warning::score_adds, terms[0].expr->span,
                                          "this changes the score instead of setting it",
                                          "as in batari Basic, the 0 stands for `score`");
    }
    for (const ScoreTerm& term : terms) {
        if (const auto points = points_of(*term.expr, resolver)) {
            sum.points = (sum.points + (term.is_added ? *points : -*points)) % score_limit;
        } else {
            sum.terms.push_back({resolver.assigned_value(*term.expr, false), term.is_added});
        }
    }
    if (!sum.adds_to_score) sum.points = (sum.points + score_limit) % score_limit;
    return sum;
}

}  // namespace woodgrain::compiler
