// The statements that run, and fit on one line.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/syntax/keywords.h"
#include "compiler/syntax/parse_expression.h"
#include "compiler/syntax/parser.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

using CommandKind = ast::Command::Kind;

constexpr auto commands = std::to_array<Spelt<CommandKind>>({
    {"pfpixel", CommandKind::pfpixel},
    {"pfhline", CommandKind::pfhline},
    {"pfvline", CommandKind::pfvline},
    {"pfclear", CommandKind::pfclear},
    {"pfscroll", CommandKind::pfscroll},
    {"push", CommandKind::push},
    {"pull", CommandKind::pull},
    {"stack", CommandKind::stack},
});

constexpr auto actions = std::to_array<Spelt<ast::Action>>({
    {"next", ast::Action::next},
    {"pop", ast::Action::pop},
    {"reboot", ast::Action::reboot},
    {"drawscreen", ast::Action::drawscreen},
    {"rerand", ast::Action::rerand},
    {"vblank", ast::Action::vblank},
});

// batari Basic reads two letters of these.
constexpr auto inks = std::to_array<Spelt<ast::Command::Ink>>({
    {"on", ast::Command::Ink::on},
    {"of", ast::Command::Ink::off},
    {"fl", ast::Command::Ink::flip},
});

int parse_bank_number(Cursor& cursor) {
    const auto number = parse_decimal(cursor.peek().text);
    if (!number) cursor.fail_expecting("a bank's number");
    cursor.take();
    return *number;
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
        const std::string word = to_lower(cursor.peek().text);
        if ((word == "this" || word == "other") && cursor.peek(1).is_keyword("bank")) {
            throw InputError(cursor.peek().span.through(cursor.peek(1).span),
                             fmt::format("there is no `return {} bank`", word), did_you_mean(word + "bank"));
        }
        // batari Basic ignores a number after these.
        if (word.starts_with("thisbank") || word.starts_with("otherbank")) {
            statement.to = word.starts_with("this") ? ast::ReturnTo::this_bank : ast::ReturnTo::other_bank;
            cursor.take();
        } else if (!statement.value) {
            statement.value = parse_expression(cursor);
        } else {
            break;
        }
    }
    return statement;
}

void parse_drawing(Cursor& cursor, ast::Command& command) {
    const std::size_t count = command.kind == CommandKind::pfpixel ? 2 : 3;
    const std::string usage = fmt::format("write `{} {} on`, or `off` or `flip`", command.name.text,
                                          command.kind == CommandKind::pfpixel   ? "column row"
                                          : command.kind == CommandKind::pfhline ? "column row last_column"
                                                                                 : "column row last_row");
    if (cursor.peek().is("(") && cursor.peek(2).is(","))
        throw InputError(cursor.peek().span, fmt::format("`{}` takes no brackets", command.name.text), usage);
    while (command.arguments.size() < count) {
        const Token& token = cursor.peek();
        const bool is_ink = token.is_keyword("on") || token.is_keyword("off") || token.is_keyword("flip");
        if (cursor.ends_statement() || (is_ink && cursor.ends_statement(1))) {
            throw InputError(
                command.name.span,
                fmt::format("`{}` takes {} values, not {}", command.name.text, count, command.arguments.size()), usage);
        }
        command.arguments.push_back(parse_argument(cursor));
        cursor.accept(",");
    }
    if (cursor.ends_statement()) return;
    const auto ink = look_up(inks, to_lower(cursor.peek().text.substr(0, 2)));
    if (!ink) cursor.fail_expecting(fmt::format("`on`, `off` or `flip` to end `{}`", command.name.text), usage);
    cursor.take();
    command.ink = *ink;
}

ast::Command parse_command(Cursor& cursor, CommandKind kind, Word name, const Outline& outline) {
    ast::Command command{.kind = kind, .name = std::move(name)};
    if (kind == CommandKind::pfpixel || kind == CommandKind::pfhline || kind == CommandKind::pfvline) {
        parse_drawing(cursor, command);
        return command;
    }
    for (; !cursor.ends_statement(); cursor.accept(",")) command.arguments.push_back(parse_argument(cursor));
    if (kind != CommandKind::pfscroll || command.arguments.empty()) return command;
    // A direction is a keyword, and so may be in any case.
    std::string& first = command.arguments[0].text;
    if (is_one_of(to_lower(first), {"left", "right", "up", "down", "upup", "downdown"}) &&
        !outline.is_declared_by("dim", first))
        first = to_lower(first);
    return command;
}

bool is_step(const Cursor& cursor, std::size_t ahead) {
    const Token& sign = cursor.peek(ahead);
    return (sign.is("+") || sign.is("-")) && cursor.peek(ahead + 1).is(sign.text);
}

// `a += 1` and `a := 1`.
void refuse_compound_assignment(const Cursor& cursor, const Expr& target) {
    const Token& sign = cursor.peek();
    if (sign.kind != Token::Kind::symbol || sign.is("=") || !cursor.peek(1).is("=")) return;
    throw InputError(
        sign.span.through(cursor.peek(1).span), fmt::format("BASIC has no `{}=`", sign.text),
        sign.is(":") ? did_you_mean("=") : fmt::format("write `{0} = {0} {1} …`", target.span.text(), sign.text));
}

decltype(Statement::content) parse_assignment(Cursor& cursor, bool is_decimal) {
    if (!cursor.peek().is_word()) cursor.fail_expecting("a variable");
    Expr target = parse_place(cursor);
    refuse_compound_assignment(cursor, target);
    if (is_step(cursor, 0)) {
        cursor.take();
        return ast::Step{std::move(target), cursor.take().is("+")};
    }
    const std::string_view name = target.span.text();
    if (!cursor.accept("=")) {
        const bool wants_decrement = is_decimal && cursor.ends_statement();
        const bool is_sum = cursor.peek().is("+") || cursor.peek().is("-");
        cursor.fail_expecting(fmt::format("`=` after `{}`", name),
                              wants_decrement ? fmt::format("`dec` means decimal; to take 1 away, write `{}--`", name)
                              : is_sum        ? fmt::format("write `{0} = {0} {1} …`", name, cursor.peek().text)
                                              : "");
    }
    if (cursor.peek().is("=")) refuse_sign(cursor.last(), cursor.peek());
    return ast::Assign{std::move(target), parse_expression(cursor), is_decimal};
}

// An array of actors has a `NAME_length`, as any other array does.
std::optional<ast::Define> length_of_actors(const Statement& statement) {
    const auto* declaration = statement.as<ast::AnimationDeclaration>();
    const auto* actor = declaration != nullptr ? std::get_if<ast::Actor>(declaration->content.get()) : nullptr;
    if (actor == nullptr || !actor->count) return std::nullopt;
    return ast::Define{{actor->name.text + "_length", actor->name.span}, *actor->count, true};
}

}  // namespace

Word Parser::parse_label_name(Cursor& cursor) const {
    const Word label = cursor.expect_word("a label");
    return {lines_.label_name(label.text), label.span};
}

// The bank is `bank2` or `bank 2`.
ast::Destination Parser::parse_destination(Cursor& cursor) const {
    ast::Destination to{parse_label_name(cursor)};
    const std::string word = to_lower(cursor.peek().text);
    if (!word.starts_with("bank")) return to;
    to.bank = parse_decimal(word == "bank" ? cursor.peek(1).text : word.substr(4));
    if (!to.bank) return to;
    to.bank_span = cursor.take().span;
    if (word == "bank") to.bank_span = to.bank_span.through(cursor.take().span);
    return to;
}

ast::OnJump Parser::parse_on(Cursor& cursor) const {
    if (cursor.peek().is_keyword("goto") || cursor.peek().is_keyword("gosub")) cursor.fail_expecting("a variable");
    ast::OnJump jump{parse_expression(cursor)};
    jump.is_call = cursor.accept_keyword("gosub");
    if (!jump.is_call && !cursor.accept_keyword("goto")) {
        cursor.fail_expecting("`goto` or `gosub`", "write `on x goto first second …`");
    }
    do {
        // Here `bank2` is another label if there is one of that name.
        jump.choices.push_back(outline_.has_label(cursor.peek(1).text) ? ast::Destination{parse_label_name(cursor)}
                                                                       : parse_destination(cursor));
        cursor.accept(",");
    } while (!cursor.ends_statement());
    return jump;
}

std::optional<Parser::Content> Parser::parse_flow(Cursor& cursor, const std::string& keyword) {
    if (const auto action = look_up(actions, keyword)) {
        const bool names_counter = *action == ast::Action::next && !cursor.ends_statement();
        return ast::Simple{*action, names_counter ? cursor.expect_word("the loop's variable") : Word{}};
    }
    if (keyword == "goto" || keyword == "gosub") return ast::Jump{parse_destination(cursor), keyword == "gosub"};
    if (keyword == "on") return parse_on(cursor);
    if (keyword == "return") return parse_return(cursor);
    if (keyword == "for") return parse_for(cursor);
    if (keyword == "bank") return ast::Bank{parse_bank_number(cursor)};
    return std::nullopt;
}

// Even a keyword is a variable before `=`, and a variable is one whatever follows.
bool Parser::starts_assignment(const Cursor& cursor) const {
    const Token& first = cursor.peek();
    const Token& next = cursor.peek(1);
    if (!first.is_word()) return false;
    if (next.follows_place() || (is_step(cursor, 1) && cursor.ends_statement(3))) return true;
    if (is_statement_word(first.text) || is_block_word(first.text)) return false;
    return known_names_.contains(first.text) || outline_.is_declared_by("dim", first.text) ||
           outline_.is_declared_by("var", first.text) || (next.kind == Token::Kind::symbol && cursor.peek(2).is("="));
}

void Parser::parse_statement(Cursor& cursor, Statements& out) {
    const Token first = cursor.peek();
    const auto add = [&](Content content) {
        out.push_back({first.span.through(cursor.last_span()), std::move(content)});
    };
    if (is_extra_block(first, cursor.peek(1)) && outline_.macro_on_line(first.span.line()) != nullptr)
        return skip_macro(cursor);
    if (starts_picture(cursor)) return add(parse_picture(cursor));
    if (starts_extension(cursor)) return add(parse_extension(cursor));
    if (starts_animation(cursor)) {
        add(parse_animation(cursor));
        if (auto length = length_of_actors(out.back())) add(std::move(*length));
        return;
    }
    if (starts_assignment(cursor)) return add(parse_assignment(cursor, false));
    if (!first.is_word() || !is_statement_word(first.text)) refuse_statement(cursor);

    const std::string keyword = to_lower(cursor.take().text);
    if (keyword == "let" || keyword == "dec") return add(parse_assignment(cursor, keyword == "dec"));
    if (keyword == "callmacro") return parse_macro_call(cursor, out);
    if (keyword == "macro") return skip_macro(cursor);
    if (keyword == "def") return parse_def(cursor);
    if (keyword == "asm") return parse_assembly(cursor, out);
    if (keyword == "for" || keyword == "next") open_fors_ += keyword == "for" ? 1 : -1;
    if (const auto kind = look_up(commands, keyword))
        return add(parse_command(cursor, *kind, {keyword, first.span}, outline_));
    auto content = parse_flow(cursor, keyword);
    if (!content) content = parse_declaration(cursor, keyword);
    if (content) add(std::move(*content));
    // const NAME = value { , NAME = value }
    while (keyword == "const" && cursor.accept(",")) {
        uses_additions_ = true;
        const Span start = cursor.peek().span;
        content = parse_declaration(cursor, keyword);
        if (content) out.push_back({start.through(cursor.last_span()), std::move(*content)});
    }
}

}  // namespace woodgrain::compiler
