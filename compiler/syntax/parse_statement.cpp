// The statements that fit on one line.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "compiler/syntax/keywords.h"
#include "compiler/syntax/parse_expression.h"
#include "compiler/syntax/parser.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

template <typename Choice, std::size_t count>
std::optional<Choice> look_up(const std::array<std::pair<std::string_view, Choice>, count>& table,
                              std::string_view word) {
    for (const auto& [name, choice] : table) {
        if (name == word) return choice;
    }
    return std::nullopt;
}

int decimal_number(const Word& word, std::size_t start) {
    int number = 0;
    const char* end = word.text.data() + word.text.size();
    const auto [stop, error] = std::from_chars(word.text.data() + start, end, number);
    if (error != std::errc() || stop != end)
        throw InputError(word.span, fmt::format("expected a bank's number, but found `{}`", word.text));
    return number;
}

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

ast::Set parse_set(Cursor& cursor) {
    ast::Set set{cursor.expect_word("a setting")};
    while (!cursor.ends_statement()) {
        if (!cursor.accept(","))
            set.values.push_back(cursor.peek().is("=") ? Word{"=", cursor.take().span}
                                                       : parse_spelling(cursor, "a value"));
    }
    return set;
}

ast::For parse_for(Cursor& cursor) {
    ast::For loop;
    loop.counter = parse_place(cursor);
    cursor.expect("=");
    loop.start = parse_expression(cursor);
    cursor.expect_keyword("to");
    loop.limit = parse_expression(cursor);
    if (cursor.accept_keyword("step")) loop.step = parse_expression(cursor);
    loop.ends_line = cursor.at_line_end();
    return loop;
}

ast::Return parse_return(Cursor& cursor) {
    ast::Return statement;
    while (!cursor.ends_statement()) {
        if (cursor.accept_keyword("thisbank")) {
            statement.to = ast::ReturnTo::this_bank;
        } else if (cursor.accept_keyword("otherbank")) {
            statement.to = ast::ReturnTo::other_bank;
        } else if (!statement.value) {
            statement.value = parse_expression(cursor);
        } else {
            break;
        }
    }
    return statement;
}

ast::Command parse_command(Cursor& cursor, ast::Command::Kind kind, Word name) {
    using Kind = ast::Command::Kind;
    ast::Command command{.kind = kind, .name = std::move(name)};
    const std::size_t coordinates = kind == Kind::pfpixel ? 2 : kind == Kind::pfhline || kind == Kind::pfvline ? 3 : 0;
    const auto at_ink = [&] {
        const Token& token = cursor.peek();
        return cursor.ends_statement(1) &&
               (token.is_keyword("on") || token.is_keyword("off") || token.is_keyword("flip"));
    };
    while (!cursor.ends_statement() && (coordinates == 0 || (command.arguments.size() < coordinates && !at_ink()))) {
        command.arguments.push_back(parse_argument(cursor));
        cursor.accept(",");
    }
    if (command.arguments.size() < coordinates) {
        throw InputError(command.name.span, fmt::format("`{}` takes {} values and then `on`, `off` or `flip`",
                                                        command.name.text, coordinates));
    }
    if (coordinates == 0 || cursor.ends_statement()) return command;
    // batari Basic reads two letters.
    const std::string ink = to_lower(cursor.peek().text.substr(0, 2));
    if (ink != "on" && ink != "of" && ink != "fl") cursor.fail_expecting("`on`, `off` or `flip`");
    cursor.take();
    command.ink = ink == "on" ? ast::Command::Ink::on : ink == "of" ? ast::Command::Ink::off : ast::Command::Ink::flip;
    return command;
}

// A macro's argument is a value as it was written.
Tokens take_argument(Cursor& cursor) {
    const std::size_t start = cursor.position();
    if (is_digit(cursor.peek().text[0]) && (cursor.peek(1).follows_space || cursor.ends_statement(1))) {
        cursor.take();  // perhaps a label such as 7up
    } else {
        parse_argument(cursor);
    }
    return cursor.taken_since(start);
}

}  // namespace

ast::Destination Parser::parse_destination(Cursor& cursor) {
    ast::Destination to{cursor.expect_word("a label")};
    to.label.text = lines_.label_name(to.label.text);
    const std::string next = to_lower(cursor.peek().text);
    const bool names_bank = next == "bank" ? is_digit(cursor.peek(1).text[0])
                                           : next.starts_with("bank") && is_digit(next[4]) &&
                                                 next.find_first_not_of("0123456789", 4) == std::string::npos;
    if (!names_bank) return to;
    const Word word = cursor.expect_word("a bank");
    to.bank = next == "bank" ? decimal_number(cursor.expect_word("a number"), 0) : decimal_number(word, 4);
    to.bank_span = word.span.through(cursor.last_span());
    return to;
}

std::optional<Parser::Content> Parser::parse_flow(Cursor& cursor, const std::string& keyword) {
    constexpr std::array<std::pair<std::string_view, ast::Action>, 6> actions{{
        {"next", ast::Action::next},
        {"pop", ast::Action::pop},
        {"reboot", ast::Action::reboot},
        {"drawscreen", ast::Action::drawscreen},
        {"rerand", ast::Action::rerand},
        {"vblank", ast::Action::vblank},
    }};
    if (const auto action = look_up(actions, keyword)) {
        if (*action == ast::Action::next && !cursor.ends_statement()) cursor.expect_word("the loop's variable");
        return ast::Simple{*action};
    }
    if (keyword == "goto" || keyword == "gosub") return ast::Jump{parse_destination(cursor), keyword == "gosub"};
    if (keyword == "return") return parse_return(cursor);
    if (keyword == "for") return parse_for(cursor);
    if (keyword == "bank") return ast::Bank{decimal_number(cursor.expect_word("a bank's number"), 0)};
    if (keyword == "function") return ast::Function{cursor.expect_name("a function's name")};
    if (keyword != "on") return std::nullopt;
    ast::OnJump jump{parse_expression(cursor)};
    jump.is_call = cursor.accept_keyword("gosub");
    if (!jump.is_call && !cursor.accept_keyword("goto")) cursor.fail_expecting("`goto` or `gosub`");
    do {
        // Here `bank2` is another label if there is one of that name.
        const bool label_follows = lines_.is_declared(cursor.peek(1).text);
        ast::Destination to =
            label_follows ? ast::Destination{cursor.expect_word("a label")} : parse_destination(cursor);
        if (label_follows) to.label.text = lines_.label_name(to.label.text);
        jump.choices.push_back(std::move(to));
        cursor.accept(",");
    } while (!cursor.ends_statement());
    return jump;
}

std::optional<Parser::Content> Parser::parse_declaration(Cursor& cursor, const std::string& keyword) {
    if (keyword == "dim" || keyword == "const") {
        Word name = cursor.expect_name(keyword == "dim" ? "a variable's name" : "a constant's name");
        cursor.expect("=");
        const Token& first = cursor.peek();
        // The two bytes of a fixed-point variable may be addresses: $80.$81.
        const bool is_pair = keyword == "dim" && first.is_word() && first.text.find('.', 1) != std::string::npos;
        if (!is_pair) return ast::Define{std::move(name), parse_constant(cursor), keyword == "const"};
        Word pair = parse_spelling(cursor, "two variables");
        return ast::Define{std::move(name), {.kind = Expr::Kind::name, .span = pair.span, .text = pair.text}};
    }
    if (keyword == "autodim") {
        if (cursor.accept_keyword("init")) return ast::AutodimRange{parse_argument(cursor), parse_argument(cursor)};
        ast::Autodim autodim{cursor.expect_word("`init`, `byte`, `4.4` or `8.8`"),
                             cursor.expect_name("a variable's name")};
        if (!cursor.ends_statement()) autodim.count = parse_constant(cursor);
        return autodim;
    }
    if (keyword == "set") return parse_set(cursor);
    if (keyword == "data" || keyword == "sdata") return parse_data(cursor, keyword == "sdata");
    if (keyword == "asm") return parse_assembly(cursor.last_span());
    constexpr std::array<std::pair<std::string_view, ast::Include::Kind>, 3> includes{{
        {"include", ast::Include::Kind::module},
        {"inline", ast::Include::Kind::in_place},
        {"includesfile", ast::Include::Kind::list},
    }};
    const auto kind = look_up(includes, keyword);
    if (!kind) return std::nullopt;
    return ast::Include{*kind, parse_spelling(cursor, "a file's name")};
}

Parser::Content Parser::parse_assignment(Cursor& cursor, bool is_decimal) {
    const Token first = cursor.peek();
    if (!first.is_word()) cursor.fail_expecting("a statement");
    if (cursor.peek(1).kind == Token::Kind::end_of_line && (block_kind(first.text) || first.is_keyword("playfield"))) {
        skip_rows();
        throw InputError(first.span, fmt::format("`{}` needs a colon to start a block", first.text),
                         fmt::format("write `{}:`", first.text));
    }
    Expr target = parse_place(cursor);
    if (cursor.accept("=")) return ast::Assign{std::move(target), parse_expression(cursor), is_decimal};
    for (const std::string_view sign : {"+", "-"}) {
        if (!cursor.peek().is(sign)) continue;
        if (cursor.peek(1).is("=")) {
            throw InputError(cursor.peek().span, fmt::format("BASIC has no `{}=`", sign),
                             fmt::format("write `{0} = {0} {1} …`", first.text, sign));
        }
        if (!cursor.peek(1).is(sign)) break;
        cursor.take();
        cursor.take();
        return ast::Step{std::move(target), sign == "+"};
    }
    if (target.kind != Expr::Kind::name || known_names_.contains(first.text) ||
        (lines_.is_declared(first.text) && !cursor.ends_statement())) {
        cursor.fail_expecting(fmt::format("`=` after `{}`", first.text));
    }
    std::string hint = did_you_mean(nearest_word(first.text, statement_words()));

    if (first.is_keyword("endif")) hint = "an `if` ends with its line";
    if (hint.empty() && cursor.ends_statement()) hint = "if it is a label, it must start in the first column";
    throw InputError(first.span, fmt::format("there is no statement `{}`", first.text), hint);
}

void Parser::parse_macro_call(Cursor& cursor, Span start, Statements& out) {
    const Word name = cursor.expect_name("a macro's name");
    if (!lines_.has_macro(name.text)) {
        ast::AssemblyMacro call{name};
        while (!cursor.ends_statement()) call.arguments.push_back(parse_argument(cursor));
        return out.push_back({start.through(cursor.last_span()), std::move(call)});
    }
    std::vector<Tokens> arguments;
    while (!cursor.ends_statement()) {
        arguments.push_back(take_argument(cursor));
        cursor.accept(",");
    }
    lines_.enter_macro(name, std::move(arguments));
    const int ifs_before = ifs_on_line_;
    parse_lines(out);
    ifs_on_line_ = ifs_before;
    lines_.leave_macro();
}

void Parser::parse_statement(Cursor& cursor, Statements& out) {
    const Token first = cursor.peek();
    const auto add = [&](Content content) {
        out.push_back({first.span.through(cursor.last_span()), std::move(content)});
    };
    if (starts_picture(cursor)) return add(parse_picture(cursor));
    if (starts_animation(cursor)) return add(parse_animation(cursor));
    const bool steps = cursor.peek(1).kind == Token::Kind::symbol && cursor.peek(1).text == cursor.peek(2).text &&
                       cursor.ends_statement(3);
    if (!is_statement_word(first.text) || !starts_keyword(cursor, first.text) || steps)
        return add(parse_assignment(cursor, false));

    const std::string keyword = to_lower(cursor.take().text);
    if (keyword == "let" || keyword == "dec") return add(parse_assignment(cursor, keyword == "dec"));
    if (keyword == "callmacro") return parse_macro_call(cursor, first.span, out);
    if (keyword == "def") {
        const Word name = cursor.expect_word("a def's name");
        cursor.expect("=");
        Tokens text;
        while (!cursor.at_line_end()) text.push_back(cursor.take());
        if (!text.empty()) text[0].follows_space = false;
        return lines_.define(name, std::move(text));
    }
    if (keyword == "macro") {
        const Word name = cursor.expect_name("a macro's name");
        std::vector<std::string> parameters;
        while (!cursor.ends_statement()) {
            if (!cursor.accept_keyword("const") && !cursor.accept(","))
                parameters.push_back(cursor.expect_name("a parameter").text);
        }
        if (!lines_.record_macro(name, std::move(parameters))) refuse_endless({"macro " + name.text, name.span});
        return;
    }
    using Kind = ast::Command::Kind;
    constexpr std::array<std::pair<std::string_view, Kind>, 8> commands{{
        {"pfpixel", Kind::pfpixel},
        {"pfhline", Kind::pfhline},
        {"pfvline", Kind::pfvline},
        {"pfclear", Kind::pfclear},
        {"pfscroll", Kind::pfscroll},
        {"push", Kind::push},
        {"pull", Kind::pull},
        {"stack", Kind::stack},
    }};
    if (const auto kind = look_up(commands, keyword)) return add(parse_command(cursor, *kind, {keyword, first.span}));
    auto content = parse_flow(cursor, keyword);
    if (!content) content = parse_declaration(cursor, keyword);
    if (content) add(std::move(*content));
}

}  // namespace woodgrain::compiler
