// Blocks, routines and `var`. None of their words is reserved, so each is a keyword only where the line could mean
// nothing else.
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

using ast::BlockKind;

constexpr auto types = std::to_array<Spelt<ast::Type>>({
    {"byte", ast::Type::byte},
    {"signed", ast::Type::signed_byte},
    {"bit", ast::Type::bit},
    {"word", ast::Type::word},
    {"8.8", ast::Type::fixed_8_8},
    {"4.4", ast::Type::fixed_4_4},
});

constexpr auto closers = std::to_array<Spelt<BlockKind>>({
    {"endif", BlockKind::if_block},
    {"wend", BlockKind::while_loop},
    {"endwhile", BlockKind::while_loop},
    {"loop", BlockKind::do_loop},
    {"endselect", BlockKind::select},
    {"endsub", BlockKind::sub},
    {"endfunction", BlockKind::function},
});

constexpr auto exits = std::to_array<Spelt<BlockKind>>({
    {"for", BlockKind::for_loop},
    {"while", BlockKind::while_loop},
    {"do", BlockKind::do_loop},
    {"sub", BlockKind::sub},
    {"function", BlockKind::function},
});

constexpr auto case_signs = std::to_array<Spelt<Operator>>({
    {"=", Operator::equal},
    {"<>", Operator::not_equal},
    {"<", Operator::less},
    {"<=", Operator::less_equal},
    {">", Operator::greater},
    {">=", Operator::greater_equal},
});

// `as TYPE`, or nothing for a byte.
ast::Type parse_type(Cursor& cursor) {
    if (!cursor.accept_keyword("as")) return ast::Type::byte;
    const auto type = look_up(types, to_lower(cursor.peek().text));
    if (!type) cursor.fail_expecting("a type", "the types are `byte`, `signed`, `bit`, `word`, `8.8` and `4.4`");
    cursor.take();
    return *type;
}

// NAME [ `[` length `]` ] [ as TYPE ] [ = value | = { value, … } ]
ast::Var parse_one_var(Cursor& cursor) {
    ast::Var var{cursor.expect_name("a variable's name")};
    if (cursor.peek().is("("))
        throw InputError(cursor.peek().span, "an array's length goes in `[ ]`",
                         fmt::format("write `{}[5]`", var.name.text));
    if (cursor.accept("[")) {
        var.length = parse_constant(cursor);
        cursor.expect("]");
    }
    var.type = parse_type(cursor);
    if (!cursor.accept("=")) return var;
    var.is_list = cursor.accept("{");
    do {
        var.values.push_back(parse_expression(cursor));
    } while (var.is_list && cursor.accept(","));
    if (var.is_list) cursor.expect("}");
    if (cursor.peek().is_keyword("as"))
        throw InputError(cursor.peek().span, "a variable's type comes before its value",
                         "write `var name as word = 1`");
    return var;
}

void parse_var(Cursor& cursor, Statements& out) {
    do {
        const Span start = cursor.peek().span;
        ast::Var var = parse_one_var(cursor);
        const Span span = start.through(cursor.last_span());
        std::optional<ast::Define> length;
        if (var.length) length = ast::Define{{var.name.text + "_length", var.name.span}, *var.length, true};
        out.push_back({span, std::move(var)});
        if (length) out.push_back({span, std::move(*length)});
    } while (cursor.accept(","));
}

// value | value to value | is SIGN value
ast::BlockArm::Choice parse_choice(Cursor& cursor) {
    const bool has_is = cursor.peek().is_keyword("is") && look_up(case_signs, cursor.peek(1).text);
    if (has_is) cursor.take();
    if (const auto op = look_up(case_signs, cursor.peek().text)) {
        cursor.take();
        return {*op, parse_expression(cursor)};
    }
    ast::BlockArm::Choice choice{.first = parse_expression(cursor)};
    if (cursor.accept_keyword("to")) choice.last = parse_expression(cursor);
    return choice;
}

// The `while` or `until` of a `do` or a `loop`.
void parse_loop_test(Cursor& cursor, std::optional<Expr>& condition, bool& is_until) {
    is_until = cursor.accept_keyword("until");
    if (is_until || cursor.accept_keyword("while")) condition = parse_expression(cursor);
}

// NAME [ ( argument, … ) ]
ast::Call parse_call(Cursor& cursor) {
    if (!cursor.peek().is_word() || cursor.ends_statement()) cursor.fail_expecting("a sub's name");
    Expr call = parse_place(cursor);
    if (call.kind == Expr::Kind::name && !cursor.ends_statement())
        cursor.fail_expecting(fmt::format("`(` after `{}`", call.text), "a call's arguments go in brackets");
    if (call.kind == Expr::Kind::name) call.kind = Expr::Kind::call;
    if (call.kind != Expr::Kind::call) throw InputError(call.span, "expected a sub's name after `call`");
    return {std::move(call)};
}

// A block's line is added before it is read, so that the block stands even if the line has a mistake.
template <typename Kind>
Kind& add_line(Statements& out, Span where, Kind content) {
    out.push_back({where, std::move(content)});
    return std::get<Kind>(out.back().content);
}

// After a name and its brackets, `=` or `++`. In `while b < 3` the `while` can't be a label.
bool has_assigning_sign(const Cursor& cursor) {
    int depth = 0;
    for (std::size_t ahead = 1; !cursor.ends_statement(ahead); ++ahead) {
        const Token& token = cursor.peek(ahead);
        const bool opens = token.is("[") || token.is("{");
        if (depth == 0 && !opens && !token.text.starts_with('.'))
            return token.is("=") || ((token.is("+") || token.is("-")) && cursor.peek(ahead + 1).is(token.text));
        depth += opens ? 1 : token.is("]") || token.is("}") ? -1 : 0;
    }
    return false;
}

void skip_statement(Cursor& cursor) {
    while (!cursor.at_line_end() && !cursor.peek().is(":")) cursor.take();
}

}  // namespace

// Its first word in lower case, with `end if` as "endif" and `else if` as "elseif"; or "" if it is none of these.
std::string Parser::structure_word(const Cursor& cursor) const {
    const Token& first = cursor.peek();
    const Token& second = cursor.peek(1);
    const std::string word = to_lower(first.text);
    if (!first.is_word() || first.is_name || (second.follows_place() && word != "case")) return {};
    if (word == "case" && second.follows_place() && !blocks_.has(BlockKind::select)) return {};
    if ((second.is("+") || second.is("-")) && cursor.peek(2).is(second.text)) return {};
    if (word == "end")
        return look_up(closers, word + to_lower(second.text)) && second.is_word() ? word + to_lower(second.text) : "";
    if (word == "else") return ifs_on_line_ > 0 ? "" : second.is_keyword("if") ? "elseif" : word;
    if (word == "function") return cursor.peek(2).is("(") || cursor.peek(2).is_keyword("as") ? word : "";
    return is_structure_word(word) ? word : "";
}

// In the first column such a word is a label wherever batari Basic could read it as one, unless it fits an open block.
bool Parser::is_structure_in_first_column(const Cursor& cursor) const {
    const std::string word = structure_word(cursor);
    if (word.empty() || word == "function") return false;
    if (cursor.peek().is_keyword("end") || cursor.peek().is_keyword("else")) return true;
    if (outline_.is_jumped_to(cursor.peek().text) && cursor.ends_statement(1)) return false;
    if (const auto kind = look_up(closers, word); kind && blocks_.has(*kind)) return true;
    if (word == "elseif" && blocks_.has(BlockKind::if_block)) return true;
    if (word == "case" && blocks_.has(BlockKind::select)) return true;
    const Token& second = cursor.peek(1);
    if (cursor.ends_statement(1) || is_statement_word(second.text) || is_block_word(second.text)) return false;
    if (outline_.is_jumped_to(cursor.peek().text)) return false;
    Cursor rest = cursor;
    rest.take();
    if (starts_animation(rest)) return false;
    return !starts_assignment(rest) || !has_assigning_sign(rest) ||
           (word == "var" && outline_.is_declared_by("var", second.text));
}

// `if`, a condition, and a `then` that ends the line.
bool Parser::starts_block_if(const Cursor& cursor) const {
    std::size_t ahead = 1;
    while (!cursor.ends_statement(ahead) && !cursor.peek(ahead).is_keyword("then")) ++ahead;
    return ifs_on_line_ == 0 && cursor.peek(ahead).is_keyword("then") &&
           cursor.peek(ahead + 1).kind == Token::Kind::end_of_line;
}

void Parser::parse_structure(Cursor& cursor, const std::string& word, Statements& out) {
    Span span = cursor.take().span;
    if (!cursor.last().is_keyword(word)) span = span.through(cursor.take().span);
    const bool is_old_end = word == "endfunction" && is_in_function_;
    uses_additions_ = uses_additions_ || !is_old_end;
    const std::size_t count = out.size();
    if (ifs_on_line_ > 0 && word != "call" && word != "exit") {
        throw InputError(span, fmt::format("`{}` can't stand in an `if` of one line", span.text()),
                         "end the line after `then`, and close the `if` with `endif`");
    }
    if (word == "var") return parse_var(cursor, out);
    if (word == "sub" || word == "function") return parse_routine(cursor, span, out);
    if (is_old_end) {
        end_function(span, out);
    } else if (word == "call") {
        out.push_back({span, parse_call(cursor)});
    } else if (word == "exit") {
        out.push_back({span, parse_exit(cursor)});
    } else if (const auto kind = look_up(closers, word)) {
        parse_block_end(cursor, *kind, span, out);
    } else if (word == "else" || word == "elseif" || word == "case") {
        parse_arm(cursor, word, span, out);
    } else {
        parse_block_start(cursor, word, span, out);
    }
    if (out.size() > count) out.back().span = span.through(cursor.last_span());
}

void Parser::parse_block_start(Cursor& cursor, const std::string& word, Span span, Statements& out) {
    const BlockKind kind = word == "if" ? BlockKind::if_block : look_up(exits, word).value_or(BlockKind::select);
    open_block(kind, span);
    ast::BlockStart& start = add_line(out, span, ast::BlockStart{kind});
    if (kind == BlockKind::do_loop) return parse_loop_test(cursor, start.value, start.is_until);
    if (kind == BlockKind::select && !cursor.ends_statement(1)) cursor.accept_keyword("case");
    start.value = parse_expression(cursor);
    if (kind == BlockKind::if_block) cursor.expect_keyword("then");
}

// Past the limit, the rest of the program is in doubt.
void Parser::open_block(BlockKind kind, Span span) {
    try {
        blocks_.open(kind, span);
    } catch (const InputError&) {
        is_cut_short_ = true;
        while (lines_.next()) continue;
        throw;
    }
}

void Parser::parse_arm(Cursor& cursor, const std::string& word, Span span, Statements& out) {
    const bool is_case = word == "case";
    OpenBlocks::Block* block = blocks_.reach(is_case ? BlockKind::select : BlockKind::if_block, span, out,
                                             is_case ? "" : "an `if` with a statement after `then` ends with its line");
    if (block == nullptr) return skip_statement(cursor);
    if (block->last_arm.file != nullptr) {
        throw InputError(span, fmt::format("this `{}` comes after the `{}` on {}, which must be last", span.text(),
                                           block->last_arm.text(), line_name(block->last_arm, span)));
    }
    block->has_arm = true;
    ast::BlockArm& arm = add_line(out, span, ast::BlockArm{});
    if (word == "else" || (is_case && cursor.accept_keyword("else"))) {
        block->last_arm = span.through(cursor.last_span());
    } else if (is_case) {
        do {
            arm.choices.push_back(parse_choice(cursor));
        } while (cursor.accept(","));
    } else {
        arm.condition = parse_expression(cursor);
        cursor.expect_keyword("then");
    }
}

void Parser::parse_block_end(Cursor& cursor, BlockKind kind, Span span, Statements& out) {
    const std::string hint = kind == BlockKind::if_block
                                 ? "an `if` with a statement or a `rem` after `then` ends with its line"
                             : outline_.has_label(std::string(opening_word(kind)))
                                 ? fmt::format("in the first column, `{}` is a label; indent it", opening_word(kind))
                                 : "";
    if (blocks_.reach(kind, span, out, hint) == nullptr) return skip_statement(cursor);
    blocks_.close(span, out);
    auto& end = std::get<ast::BlockEnd>(out.back().content);
    if (kind == BlockKind::do_loop) parse_loop_test(cursor, end.condition, end.is_until);
}

ast::Exit Parser::parse_exit(Cursor& cursor) const {
    const Span start = cursor.last_span();
    const auto kind = look_up(exits, to_lower(cursor.peek().text));
    if (!kind) cursor.fail_expecting("`for`, `while`, `do`, `sub` or `function` after `exit`");
    const Span span = start.through(cursor.take().span);
    if (!blocks_.has(*kind) && !(*kind == BlockKind::function && is_in_function_) && !diagnostics_.has_errors())
        throw InputError(span, fmt::format("this `{}` is in no `{}`", span.text(), opening_word(*kind)));
    return {*kind};
}

// sub NAME [ ( parameter, … ) ]  |  function NAME [ ( parameter, … ) ] [ as TYPE ]
void Parser::parse_routine(Cursor& cursor, Span span, Statements& out) {
    const bool is_sub = cursor.last().is_keyword("sub");
    if (blocks_.is_in_macro()) {
        blocks_.excuse_one();
        throw InputError(span, fmt::format("a macro can't hold a `{}`", span.text()));
    }
    blocks_.close_all(span, out);
    is_in_function_ = false;
    open_block(is_sub ? BlockKind::sub : BlockKind::function, span);
    const std::size_t place = out.size();
    add_line(out, span, ast::Routine{.is_faulty = true});
    const Word name = cursor.expect_name(is_sub ? "a sub's name" : "a function's name");
    out.push_back({name.span, ast::Label{name}});
    auto& routine = std::get<ast::Routine>(out[place].content);
    routine.name = name;
    if (!is_sub) routine.result = ast::Type::byte;
    if (cursor.accept("(") && !cursor.accept(")")) {
        do {
            Word parameter = cursor.expect_name("a parameter");
            if (cursor.peek().is("[")) throw InputError(cursor.peek().span, "a parameter can't be an array");
            routine.parameters.push_back({std::move(parameter), parse_type(cursor)});
        } while (cursor.accept(","));
        cursor.expect(")");
    }
    if (is_sub && cursor.peek().is_keyword("as"))
        throw InputError(cursor.peek().span, "a sub has no result, so it has no type", "write `function`");
    if (!is_sub) routine.result = parse_type(cursor);
    if (!cursor.ends_statement()) cursor.fail_expecting("the end of the statement", "parameters go in brackets");
    routine.is_faulty = false;
}

// The `end` of a function, whether or not it has parameters. False if none is open.
bool Parser::end_function(Span span, Statements& out) {
    if (blocks_.has(BlockKind::function)) {
        if (blocks_.reach(BlockKind::function, span, out) != nullptr) blocks_.close(span, out);
        return true;
    }
    if (!std::exchange(is_in_function_, false)) return false;
    blocks_.close_all(span, out);
    out.push_back({span, ast::BlockEnd{BlockKind::function}});
    return true;
}

// What batari Basic's own statements do to the blocks that are open.
void Parser::fit_into_blocks(const Statement& statement) {
    if (statement.as<ast::For>() != nullptr) open_block(BlockKind::for_loop, statement.span);
    const auto* simple = statement.as<ast::Simple>();
    if (simple != nullptr && simple->action == ast::Action::next) blocks_.close_for(statement.span);
    const bool stands_outside = statement.as<ast::Bank>() != nullptr || statement.as<ast::Function>() != nullptr ||
                                (simple != nullptr && simple->action == ast::Action::vblank);
    if (const OpenBlocks::Block* block = stands_outside ? blocks_.innermost() : nullptr) {
        diagnostics_.error(block->span, fmt::format("this `{}` has no `{}` before the `{}` on {}",
                                                    opening_word(block->kind), closing_word(block->kind),
                                                    statement.span.text(), line_name(statement.span, block->span)));
        is_cut_short_ = true;
        while (lines_.next()) continue;
    }
}

}  // namespace woodgrain::compiler
