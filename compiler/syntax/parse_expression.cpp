// Precedence climbing over one table, which has a column for BASIC and one for the assembler's constants.
#include "compiler/syntax/parse_expression.h"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "support/text.h"

namespace woodgrain::compiler {
namespace {

enum class Dialect { value, argument, constant };

constexpr int no_level = 0;
constexpr int comparison_level = 3;
constexpr int bitwise_level = 4;

struct OperatorSpelling {
    std::string_view text;
    Operator op;
    int basic_level;
    int constant_level;
};

constexpr std::array<OperatorSpelling, 21> spellings{{
    {"||", Operator::either, 1, no_level},
    {"&&", Operator::both, 2, no_level},
    {"=", Operator::equal, comparison_level, no_level},
    {"<>", Operator::not_equal, comparison_level, no_level},
    {"!=", Operator::not_equal, comparison_level, no_level},
    {"<", Operator::less, comparison_level, no_level},
    {"<=", Operator::less_equal, comparison_level, no_level},
    {">", Operator::greater, comparison_level, no_level},
    {">=", Operator::greater_equal, comparison_level, no_level},
    {"|", Operator::bit_or, bitwise_level, 1},
    {"^", Operator::bit_xor, bitwise_level, 2},
    {"&", Operator::bit_and, bitwise_level, 3},
    {"<<", Operator::shift_left, no_level, 4},
    {">>", Operator::shift_right, no_level, 4},
    {"+", Operator::add, 5, 5},
    {"-", Operator::subtract, 5, 5},
    {"*", Operator::multiply, 6, 6},
    {"/", Operator::divide, 6, 6},
    {"%", Operator::remainder, no_level, 6},
    {"**", Operator::wide_multiply, 6, no_level},
    {"//", Operator::wide_divide, 6, no_level},
}};

Expr combine(Expr::Kind kind, Span span, Expr first, std::optional<Expr> second = std::nullopt) {
    Expr expr{.kind = kind, .span = span};
    expr.operands.push_back(std::move(first));
    if (second) expr.operands.push_back(std::move(*second));
    return expr;
}

class ExpressionParser {
public:
    ExpressionParser(Cursor& cursor, Dialect dialect) : cursor_(cursor), dialect_(dialect) {}

    Expr parse(int least_level = 1) {
        Expr left = is_basic() && least_level <= comparison_level && cursor_.peek().is("!") ? inverted() : unary();
        while (const OperatorSpelling* spelling = next_operator(least_level)) {
            count_operator();
            refuse_reversed_sign(cursor_.take());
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
        const Token& token = cursor_.peek();
        if (token.kind != Token::Kind::symbol) return nullptr;
        if (spaces_separate() && token.is("-") && token.follows_space && !cursor_.peek(1).follows_space) return nullptr;
        for (const OperatorSpelling& spelling : spellings) {
            if (token.text == spelling.text) return level_of(spelling) >= least_level ? &spelling : nullptr;
        }
        return nullptr;
    }

    // `a =< 3` would otherwise compare with the low byte of 3.
    void refuse_reversed_sign(const Token& sign) const {
        const Token& next = cursor_.peek();
        if (!sign.is("=") || next.follows_space || (!next.is("<") && !next.is(">"))) return;
        throw InputError(sign.span.through(next.span), fmt::format("there is no `={}`", next.text),
                         did_you_mean(next.text + "="));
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
            return cursor_.note_slip(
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
        if (!token.is_word() || cursor_.ends_statement() || token.is_keyword("then")) {
            cursor_.fail_expecting("a value",
                                   token.is("=") ? "BASIC compares with one `=`, and also has `<=` and `>=`" : "");
        }
        cursor_.take();
        const char first = token.text[0];
        const bool is_name = is_letter(first) || first == '_' ||
                             (first == '.' && token.text.find_first_not_of(".0123456789") != std::string::npos);
        Expr expr =
            is_name ? Expr{.kind = Expr::Kind::name, .span = token.span, .text = token.text} : parse_number(token);
        if (!is_basic()) return expr;
        if (is_name && cursor_.peek().is("(") && !(spaces_separate() && cursor_.peek().follows_space))
            return call(std::move(expr));
        if (cursor_.peek().is("[")) expr = subscript(Expr::Kind::index, std::move(expr), "]");
        if (cursor_.peek().is("{")) expr = subscript(Expr::Kind::bit, std::move(expr), "}");
        return expr;
    }

    Expr subscript(Expr::Kind kind, Expr base, std::string_view close) {
        Expr inner = enclosed(close);
        const Span span = base.span.through(cursor_.last_span());
        return combine(kind, span, std::move(base), std::move(inner));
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
        close_bracket(open, ")");
        name.span = name.span.through(cursor_.last_span());
        return name;
    }

    Cursor& cursor_;
    Dialect dialect_;
    int operators_ = 0;
    int open_brackets_ = 0;
};

Expr parse_fraction(const Token& token) {
    Expr number{.kind = Expr::Kind::fraction, .span = token.span, .text = token.text};
    const char* end = token.text.data() + token.text.size();
    const auto [stop, error] = std::from_chars(token.text.data(), end, number.fraction, std::chars_format::fixed);
    if (error != std::errc() || stop != end)
        throw InputError(token.span, fmt::format("`{}` is not a number", token.text));
    if (number.fraction >= 256)
        throw InputError(token.span, fmt::format("{} is too big: the whole part goes up to 255", token.text));
    return number;
}

}  // namespace

Expr parse_expression(Cursor& cursor) { return ExpressionParser(cursor, Dialect::value).parse(); }

Expr parse_argument(Cursor& cursor) { return ExpressionParser(cursor, Dialect::argument).parse(); }

Expr parse_place(Cursor& cursor) { return ExpressionParser(cursor, Dialect::argument).place(); }

Expr parse_constant(Cursor& cursor) { return ExpressionParser(cursor, Dialect::constant).parse(); }

Expr parse_number(const Token& token) {
    std::string_view digits = token.text;
    if (digits.find('.') != std::string_view::npos) return parse_fraction(token);
    int base = 10;
    if (digits[0] == '$' || digits[0] == '%') {
        base = digits[0] == '$' ? 16 : 2;
        digits.remove_prefix(1);
    } else if (digits[0] == '0' && digits.find_first_of("89") == std::string_view::npos) {
        base = 8;
    }
    Expr number{.kind = Expr::Kind::number, .span = token.span, .text = token.text};
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, number.value, base);
    if (error == std::errc::result_out_of_range)
        throw InputError(token.span, fmt::format("{} is far too big", token.text));
    if (digits.empty()) throw InputError(token.span, fmt::format("`{}` has no digits", token.text));
    if (stop == end) return number;
    const std::string_view system = base == 16 ? "hexadecimal" : base == 2 ? "binary" : "decimal";
    throw InputError(token.span, fmt::format("`{}` is not a {} digit, in `{}`", *stop, system, token.text),
                     base != 16 && base != 2 ? "a hexadecimal number starts with `$`" : "");
}

}  // namespace woodgrain::compiler
