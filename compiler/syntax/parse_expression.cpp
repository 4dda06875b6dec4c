// Precedence climbing over one table, which has a column for BASIC and one for the assembler's constants.
#include "compiler/syntax/parse_expression.h"

#include <fmt/core.h>

#include <array>

#include "compiler/syntax/parse_number.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

enum class Dialect { value, argument, constant };

constexpr int no_level = 0;
constexpr int comparison_level = 3;
constexpr int bitwise_level = 4;
constexpr int product_level = 10;  // in constants

struct OperatorSpelling {
    std::string_view text;
    Operator op;
    int basic_level;
    int constant_level;
};

constexpr std::array<OperatorSpelling, 21> spellings{{
    {"||", Operator::either, 1, 1},
    {"&&", Operator::both, 2, 2},
    {"=", Operator::equal, comparison_level, 6},
    {"<>", Operator::not_equal, comparison_level, 6},
    {"!=", Operator::not_equal, comparison_level, 6},
    {"<", Operator::less, comparison_level, 7},
    {"<=", Operator::less_equal, comparison_level, 7},
    {">", Operator::greater, comparison_level, 7},
    {">=", Operator::greater_equal, comparison_level, 7},
    {"|", Operator::bit_or, bitwise_level, 3},
    {"^", Operator::bit_xor, bitwise_level, 4},
    {"&", Operator::bit_and, bitwise_level, 5},
    {"<<", Operator::shift_left, no_level, 8},
    {">>", Operator::shift_right, no_level, 8},
    {"+", Operator::add, 5, 9},
    {"-", Operator::subtract, 5, 9},
    {"*", Operator::multiply, 6, product_level},
    {"/", Operator::divide, 6, product_level},
    {"%", Operator::remainder, no_level, product_level},
    {"**", Operator::wide_multiply, 6, no_level},
    {"//", Operator::wide_divide, 6, no_level},
}};

Expr combine(Expr::Kind kind, Span span, Expr first, std::optional<Expr> second = std::nullopt) {
    Expr expr{.kind = kind, .span = span};
    expr.operands.push_back(std::move(first));
    if (second) expr.operands.push_back(std::move(*second));
    return expr;
}

std::string hint_for_missing_value(const Cursor& cursor) {
    const Token& token = cursor.peek();
    if (token.is("%")) return "a binary number has no space after its `%`";
    return token.is("&") && to_lower(cursor.peek(1).text[0]) == 'h' ? "a hexadecimal number starts with `$`" : "";
}

class ExpressionParser {
public:
    ExpressionParser(Cursor& cursor, Dialect dialect) : cursor_(cursor), dialect_(dialect) {}

    Expr parse(int least_level = 1) {
        Expr left = is_basic() && least_level <= comparison_level && cursor_.peek().is("!") ? inverted() : unary();
        if (const Token& next = cursor_.peek(); dialect_ == Dialect::value && left.kind == Expr::Kind::name &&
                                                next.is_word() && next.text[0] == '%' && !next.follows_space)
            left = remainder_of(std::move(left));
        while (const OperatorSpelling* spelling = next_operator(least_level)) {
            count_operator();
            const Token sign = cursor_.take();
            if (!is_basic() && sign.is("=") && !cursor_.peek().follows_space) cursor_.accept("=");
            if (is_comparison(spelling->op)) check_comparison_sign(sign);
            const int level = level_of(*spelling);
            const bool groups_from_right = is_basic() && level == bitwise_level;
            Expr right = parse(groups_from_right ? level : level + 1);
            const Span span = left.span.through(right.span);
            left = combine(Expr::Kind::binary, span, std::move(left), std::move(right));
            left.op = spelling->op;
        }
        return left;
    }

    Expr place() { return primary(); }

private:
    bool is_basic() const { return dialect_ != Dialect::constant; }
    bool spaces_separate() const { return dialect_ == Dialect::argument && open_brackets_ == 0; }
    int level_of(const OperatorSpelling& spelling) const {
        return is_basic() ? spelling.basic_level : spelling.constant_level;
    }

    const OperatorSpelling* next_operator(int least_level) const {
        // After a value, `%8` is a remainder. After a space, four bits or more are a number that lacks its comma.
        if (const Token& word = cursor_.peek(); !is_basic() && word.is_word() && word.text[0] == '%') {
            if (!word.follows_space || word.text.size() <= 4 || !is_digit(word.text[1])) cursor_.split_sign();
        }
        const Token& token = cursor_.peek();
        if (token.kind != Token::Kind::symbol) return nullptr;
        if (spaces_separate() && token.is("-") && token.follows_space && !cursor_.peek(1).follows_space) return nullptr;
        for (const OperatorSpelling& spelling : spellings) {
            if (token.text == spelling.text) return level_of(spelling) >= least_level ? &spelling : nullptr;
        }
        return nullptr;
    }

    // `a =< 3` and `a < > 3` would otherwise compare with the low or the high byte of 3.
    void check_comparison_sign(const Token& sign) const {
        const Token& next = cursor_.peek();
        const bool takes_byte = next.follows_space && !cursor_.peek(1).follows_space;
        if (next.is("=") || ((next.is("<") || next.is(">")) && !takes_byte)) refuse_sign(sign, next);
    }

    // Words that other languages put before a value.
    void check_prefix_word(const Token& word) const {
        const Token& next = cursor_.peek();
        const bool starts_value = next.is_word() && !cursor_.ends_statement() && !next.is_keyword("then");
        if (dialect_ != Dialect::value || !starts_value) return;
        if (word.is_keyword("not")) throw InputError(word.span, "BASIC has no `not`", did_you_mean("!"));
        if (word.is_keyword("collision") || word.is_keyword("pfread") || word.is_keyword("sread"))
            cursor_.fail_expecting(fmt::format("`(` after `{}`", word.text));
    }

    // batari Basic builds `x%4`, though to nonsense.
    Expr remainder_of(Expr dividend) {
        Token token = cursor_.take();
        const Span span = dividend.span.through(token.span);
        cursor_.warn({span, "`%` gives the remainder", "", "it starts a binary number, and the line gives nonsense"});
        token.text.erase(0, 1);
        Expr remainder = combine(Expr::Kind::binary, span, std::move(dividend), parse_number(token));
        remainder.op = Operator::remainder;
        return remainder;
    }

    void count_operator() {
        if (++operators_ <= most_operators) return;
        throw InputError(cursor_.peek().span,
                         fmt::format("this expression has more than {} operators and brackets", most_operators));
    }

    // `!` governs a whole test: `!y & 6` is `!(y & 6)`.
    Expr inverted() {
        count_operator();
        const Span sign = cursor_.take().span;
        Expr operand = parse(comparison_level);
        const Span span = sign.through(operand.span);
        return combine(Expr::Kind::invert, span, std::move(operand));
    }

    Expr unary() {
        constexpr std::array<std::pair<std::string_view, Expr::Kind>, 6> signs{{
            {"-", Expr::Kind::negate},
            {"#", Expr::Kind::value_of},
            {"<", Expr::Kind::low_byte},
            {">", Expr::Kind::high_byte},
            {"~", Expr::Kind::complement},
            {"!", Expr::Kind::invert},
        }};
        cursor_.accept("+");
        for (const auto& [sign, kind] : signs) {
            if (!cursor_.peek().is(sign)) continue;
            count_operator();
            const Span start = cursor_.take().span;
            Expr operand = unary();
            const Span span = start.through(operand.span);
            return combine(kind, span, std::move(operand));
        }
        return primary();
    }

    Expr enclosed(std::string_view close) {
        count_operator();
        const Token open = cursor_.take();
        ++open_brackets_;
        Expr inner = parse();
        close_bracket(open, close);
        return inner;
    }

    void close_bracket(const Token& open, std::string_view close) {
        --open_brackets_;
        if (cursor_.accept(close)) return;
        if (close != ")" && (cursor_.accept("]") || cursor_.accept("}"))) {
            return cursor_.warn(
                {cursor_.last_span(), fmt::format("this is taken as `{}`, to close the `{}`", close, open.text)});
        }
        if (!cursor_.ends_statement() && !cursor_.peek().is_keyword("then"))
            cursor_.fail_expecting(fmt::format("`{}`", close));
        throw InputError(open.span, fmt::format("this `{}` has no closing `{}`", open.text, close));
    }

    Expr primary() {
        const Token& token = cursor_.peek();
        if (token.is("(") || (token.is("[") && !is_basic())) {
            const Span start = token.span;
            Expr inner = enclosed(token.is("(") ? ")" : "]");
            inner.is_bracketed = true;
            if (inner.kind != Expr::Kind::name) inner.span = start.through(cursor_.last_span());
            return inner;
        }
        if (token.kind == Token::Kind::string)
            return {.kind = Expr::Kind::string, .span = cursor_.take().span, .text = token.text};
        if (!token.is_word() || cursor_.ends_statement() || token.is_keyword("then"))
            cursor_.fail_expecting("a value", hint_for_missing_value(cursor_));
        cursor_.take();
        check_prefix_word(token);
        const char first = token.text[0];
        const bool is_name = is_letter(first) || first == '_' ||
                             (first == '.' && token.text.find_first_not_of(".0123456789") != std::string::npos);
        Expr expr =
            is_name ? Expr{.kind = Expr::Kind::name, .span = token.span, .text = token.text, .spelling = token.spelling}
                    : parse_number(token);
        if (!is_basic()) return expr;
        if (is_name && cursor_.peek().is("(") && !(spaces_separate() && cursor_.peek().follows_space))
            return call(std::move(expr));
        if (cursor_.peek().is("[")) expr = subscript(Expr::Kind::index, std::move(expr), "]");
        if (is_name && expr.kind == Expr::Kind::index && is_at_property()) expr = member(std::move(expr));
        if (cursor_.peek().is("{")) expr = subscript(Expr::Kind::bit, std::move(expr), "}");
        return expr;
    }

    Expr subscript(Expr::Kind kind, Expr base, std::string_view close) {
        Expr inner = enclosed(close);
        const Span span = base.span.through(cursor_.last_span());
        return combine(kind, span, std::move(base), std::move(inner));
    }

    bool is_at_property() const {
        const Token& token = cursor_.peek();
        return token.is_word() && !token.follows_space && token.text.size() > 1 && token.text[0] == '.';
    }

    Expr member(Expr element) {
        const Token& property = cursor_.take();
        Expr result = combine(Expr::Kind::member, element.span.through(property.span), std::move(element.operands[1]));
        result.text = element.operands[0].text + property.text;
        result.spelling = element.operands[0].spelling;
        return result;
    }

    Expr call(Expr name) {
        count_operator();
        name.kind = Expr::Kind::call;
        const Token open = cursor_.take();
        ++open_brackets_;
        if (!cursor_.peek().is(")")) {
            do {
                name.operands.push_back(parse());
            } while (cursor_.accept(","));
        }
        if (cursor_.peek().is_word() && !cursor_.peek().is_keyword("then") && !cursor_.ends_statement())
            cursor_.fail_expecting("`,` or `)`");
        close_bracket(open, ")");
        name.span = name.span.through(cursor_.last_span());
        return name;
    }

    Cursor& cursor_;
    Dialect dialect_;
    int operators_ = 0;
    int open_brackets_ = 0;
};

}  // namespace

Expr parse_expression(Cursor& cursor) { return ExpressionParser(cursor, Dialect::value).parse(); }

Expr parse_argument(Cursor& cursor) { return ExpressionParser(cursor, Dialect::argument).parse(); }

Expr parse_place(Cursor& cursor) { return ExpressionParser(cursor, Dialect::argument).place(); }

Expr parse_constant(Cursor& cursor) { return ExpressionParser(cursor, Dialect::constant).parse(); }

void refuse_sign(const Token& first, const Token& second) {
    const std::string sign = first.text + second.text;
    const std::string meant = sign == "=="                          ? "="
                              : is_one_of(sign, {"=<", "=>", "><"}) ? second.text + first.text
                                                                    : sign;
    throw InputError(first.span.through(second.span),
                     fmt::format("there is no `{}{}{}`", first.text, second.follows_space ? " " : "", second.text),
                     meant.size() <= 2 ? did_you_mean(meant) : "");
}

}  // namespace woodgrain::compiler
