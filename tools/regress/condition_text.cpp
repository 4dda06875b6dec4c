#include "tools/regress/condition_text.h"

#include <fmt/core.h>

#include <array>
#include <utility>

namespace woodgrain::tools {
namespace {

Relation read_relation(LineScanner& line) {
    // Longer signs come before those that they start with.
    static constexpr std::array<std::pair<std::string_view, Relation>, 8> signs = {{
        {"<>", Relation::unequal},
        {"!=", Relation::unequal},
        {"<=", Relation::at_most},
        {">=", Relation::at_least},
        {"==", Relation::equal},
        {"=", Relation::equal},
        {"<", Relation::less},
        {">", Relation::greater},
    }};
    for (const auto& [sign, relation] : signs) {
        if (line.take(sign)) return relation;
    }
    line.expected("one of = <> < <= > >=");
}

bool is_end_of_term(LineScanner rest) {
    return rest.at_end() || rest.take("&&") || rest.take("||") || rest.take(")") || rest.take_keyword("within");
}

// comparison = operand relation operand | ["!"] operand
ComparisonText read_comparison(LineScanner& line) {
    const bool is_negated = line.take("!");
    const Operand left = read_operand(line);
    if (is_negated || is_end_of_term(line))
        return {left, is_negated ? Relation::equal : Relation::unequal, {.span = left.span}, /*is_flag=*/true};
    const Relation relation = read_relation(line);
    return {left, relation, read_operand(line)};
}

class ConditionParser {
public:
    explicit ConditionParser(LineScanner& line) : line_(line) {}

    // any = all { "||" all }
    // all = term { "&&" term }
    ConditionText read_list(ConditionText::Kind kind, int depth) {
        const bool is_any = kind == ConditionText::Kind::any;
        const Span start = line_.next();
        ConditionText list{.kind = kind};
        do {
            list.parts.push_back(is_any ? read_list(ConditionText::Kind::all, depth) : read_term(depth));
        } while (line_.take(is_any ? "||" : "&&"));
        if (list.parts.size() == 1) return std::move(list.parts.front());
        list.span = line_.since(start);
        return list;
    }

private:
    // term = "(" any ")" | comparison
    ConditionText read_term(int depth) {
        const Span start = line_.next();
        if (depth > ConditionText::deepest_brackets)
            throw InputError(start, fmt::format("brackets can be at most {} deep", ConditionText::deepest_brackets));
        if (line_.take("(")) {
            ConditionText inner = read_list(ConditionText::Kind::any, depth + 1);
            line_.require(")");
            return inner;
        }
        if (++comparisons_ > ConditionText::most_comparisons) {
            throw InputError(start,
                             fmt::format("a line can have at most {} comparisons", ConditionText::most_comparisons));
        }
        ConditionText term;
        term.comparison = read_comparison(line_);
        term.span = line_.since(start);
        return term;
    }

    LineScanner& line_;
    int comparisons_ = 0;
};

}  // namespace

ConditionText read_condition(LineScanner& line) {
    ConditionText condition = ConditionParser(line).read_list(ConditionText::Kind::any, 0);
    if (LineScanner rest = line;
        rest.take_keyword("and") || rest.take_keyword("or") || rest.take("&") || rest.take("|"))
        line.expected("the end of the line", "comparisons are joined by `&&` and `||`");
    return condition;
}

}  // namespace woodgrain::tools
