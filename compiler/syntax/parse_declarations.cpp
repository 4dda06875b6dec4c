// The statements that give names, settings and files, and the use of macros.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/syntax/keywords.h"
#include "compiler/syntax/parse_expression.h"
#include "compiler/syntax/parser.h"
#include "support/line_name.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

constexpr auto includes = std::to_array<Spelt<ast::Include::Kind>>({
    {"include", ast::Include::Kind::module},
    {"inline", ast::Include::Kind::in_place},
    {"includesfile", ast::Include::Kind::list},
});

// Tokens with no space between them, such as `DPC+`, `music/tune-1.asm` or `collision(player0, ball)`.
Word parse_spelling(Cursor& cursor, std::string_view what) {
    if (cursor.ends_statement()) cursor.fail_expecting(what);
    Word word{.span = cursor.peek().span};
    int open_brackets = 0;
    do {
        const Token& token = cursor.take();
        open_brackets += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        word.text += token.text;
    } while (!cursor.ends_statement() && (open_brackets > 0 || !cursor.peek().follows_space));
    word.span = word.span.through(cursor.last_span());
    return word;
}

// A line that only includes BASIC has been replaced by that file already.
ast::Include parse_include(Cursor& cursor, ast::Include::Kind kind) {
    Word file = parse_spelling(cursor, "a file's name");
    if (kind == ast::Include::Kind::module && names_basic_file(file.text))
        throw InputError(file.span, "an `include` of BASIC needs a line of its own, with the file's name spelt out");
    return {kind, std::move(file)};
}

ast::Set parse_set(Cursor& cursor) {
    ast::Set set{cursor.expect_word("a setting")};
    while (!cursor.ends_statement()) {
        if (!cursor.accept(","))
            set.values.push_back(cursor.peek().is("=") ? Word{"=", cursor.take().span}
                                                       : parse_spelling(cursor, "a value"));
    }
    return set;
}

// `form` shows the whole statement, for those who know other languages' declarations.
void expect_equals(Cursor& cursor, const Word& name, std::string_view form) {
    if (cursor.accept("=")) return;
    const bool is_longer = cursor.peek(cursor.peek().is("-") ? 2 : 1).is("=");
    cursor.fail_expecting(fmt::format("`=` after `{}`", name.text), is_longer && !cursor.peek().is("[")
                                                                        ? "a name has only letters, digits and `_`"
                                                                        : fmt::format("write `{}`", form));
}

ast::Define parse_const(Cursor& cursor) {
    Word name = cursor.expect_name("a constant's name");
    expect_equals(cursor, name, fmt::format("const {} = 1", name.text));
    return {std::move(name), parse_constant(cursor), true};
}

// One side of `a.b`, which the lexer takes for one word.
Expr parse_side(const Word& pair, std::size_t start, std::size_t end) {
    const Span first{pair.span.file, pair.span.offset + static_cast<std::uint32_t>(start)};
    Tokens tokens = tokenise(std::string_view(pair.text).substr(start, end - start), first);
    for (Token& token : tokens) token.span = pair.span.text() == pair.text ? token.span : pair.span;
    Cursor cursor(std::move(tokens), pair.span);
    return parse_constant(cursor);
}

ast::Define parse_dim(Cursor& cursor) {
    Word name = cursor.expect_name("a variable's name");
    expect_equals(cursor, name, fmt::format("dim {} = a", name.text));
    // The two bytes of a fixed-point variable may be addresses: $80.$81.
    if (cursor.peek().is_word() && cursor.peek().text.find('.', 1) != std::string::npos) {
        const Word pair = parse_spelling(cursor, "two variables");
        if (pair.text.ends_with('.') || std::ranges::count(pair.text, '.') > 1)
            throw InputError(pair.span,
                             fmt::format("`{}` is not two variables with a point between, like `a.b`", pair.text));
        const std::size_t point = pair.text.find('.', 1);
        return {std::move(name), parse_side(pair, 0, point), false, parse_side(pair, point + 1, pair.text.size())};
    }
    Expr address = parse_constant(cursor);
    if (cursor.peek().is("{") || cursor.peek().is("[")) {
        throw InputError(
            cursor.peek().span,
            fmt::format("`dim` names a whole variable, so `{}` can't have `{}`", name.text, cursor.peek().text),
            fmt::format("use `def {} = …` for a bit or an element", name.text));
    }
    return {std::move(name), std::move(address)};
}

decltype(Statement::content) parse_autodim(Cursor& cursor) {
    if (cursor.accept_keyword("init")) return ast::AutodimRange{parse_argument(cursor), parse_argument(cursor)};
    ast::Autodim autodim{cursor.expect_word("`init`, `byte`, `4.4` or `8.8`"), cursor.expect_name("a variable's name")};
    if (!cursor.ends_statement()) autodim.count = parse_constant(cursor);
    return autodim;
}

// A macro's argument is a value as it was written.
Tokens take_argument(Cursor& cursor, const Outline& outline) {
    const std::size_t start = cursor.position();
    if (is_digit(cursor.peek().text[0]) && (cursor.peek(1).follows_space || cursor.ends_statement(1))) {
        cursor.take();  // perhaps a label such as 7up
        return cursor.taken_since(start);
    }
    const Expr argument = parse_argument(cursor);
    Tokens tokens = cursor.taken_since(start);
    if (argument.kind != Expr::Kind::binary || argument.is_bracketed) return tokens;
    tokens.front().starts_open_sum = true;
    const auto is_variable = [&](const Token& token) {
        return token.is_word() && (is_letter(token.text[0]) || token.text[0] == '_') &&
               !outline.is_constant(token.text);
    };
    if (std::ranges::none_of(tokens, is_variable)) return tokens;
    cursor.warn({argument.span, fmt::format("the macro gets the value of `{}`", argument.span.text()), "",
                 "the assembler gets its text, in which a variable stands for its address"});
    return tokens;
}

}  // namespace

std::optional<Parser::Content> Parser::parse_declaration(Cursor& cursor, const std::string& keyword) {
    if (keyword == "dim") return parse_dim(cursor);
    if (keyword == "const") return parse_const(cursor);
    if (keyword == "autodim") return parse_autodim(cursor);
    if (keyword == "set") return parse_set(cursor);
    if (keyword == "data" || keyword == "sdata") return parse_data(cursor, keyword == "sdata");
    if (const auto kind = look_up(includes, keyword)) return parse_include(cursor, *kind);
    if (keyword != "function") return std::nullopt;
    is_in_function_ = true;
    return ast::Function{cursor.expect_name("a function's name")};
}

void Parser::parse_def(Cursor& cursor) {
    const Word name = cursor.expect_word("a def's name");
    expect_equals(cursor, name, fmt::format("def {} = text", name.text));
    Tokens text;
    while (!cursor.at_line_end()) text.push_back(cursor.take());
    if (!text.empty()) text[0].follows_space = false;
    lines_.defs().define(name, std::move(text));
}

// Its body is parsed at each call.
void Parser::skip_macro(Cursor& cursor) {
    const Word name = cursor.expect_name("a macro's name");
    const Macro* macro = outline_.macro_on_line(lines_.line_number());
    if (macro == nullptr || macro->end_line == 0) refuse_endless({"macro " + name.text, name.span});
    lines_.skip_past(macro->end_line);
    if (const Macro* first = outline_.find_macro(name.text); first != nullptr && first != macro)
        throw InputError(name.span, fmt::format("there is already a macro `{}`, on {}", name.text,
                                                line_name(first->name.span, name.span)));
    while (!cursor.ends_statement()) {
        if (!cursor.accept(",")) cursor.expect_name("a parameter");
    }
}

void Parser::parse_macro_call(Cursor& cursor, Statements& out) {
    const Span start = cursor.last_span();
    const Word name = cursor.expect_name("a macro's name");
    if (outline_.find_macro(name.text) == nullptr) {
        ast::AssemblyMacro call{name};
        for (; !cursor.ends_statement(); cursor.accept(",")) call.arguments.push_back(parse_argument(cursor));
        return out.push_back({start.through(cursor.last_span()), std::move(call)});
    }
    std::vector<Tokens> arguments;
    for (; !cursor.ends_statement(); cursor.accept(",")) arguments.push_back(take_argument(cursor, outline_));
    const int ifs_before = ifs_on_line_;
    lines_.call_macro(name, std::move(arguments), [&] {
        blocks_.enter_macro();
        parse_lines(out);
        blocks_.leave_macro(out);
    });
    ifs_on_line_ = ifs_before;
}

}  // namespace woodgrain::compiler
