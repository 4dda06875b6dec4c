#include "compiler/syntax/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/syntax/keywords.h"
#include "compiler/syntax/named_results.h"
#include "compiler/syntax/parse_expression.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

bool starts_if(const Cursor& cursor) { return cursor.peek().is_keyword("if") && !cursor.peek(1).follows_place(); }

// `hero = 1` and `game-over` in the first column would be a label and then nonsense.
void check_label(const Cursor& cursor) {
    const Token& label = cursor.peek();
    const Token& next = cursor.peek(1);
    const bool has_sign = next.kind == Token::Kind::symbol && !next.is(":");
    const bool is_hyphenated = next.is("-") && !next.follows_space && cursor.peek(2).is_word();
    if (is_hyphenated || leading_word(label.text) != label.text) {
        const Span whole = is_hyphenated ? label.span.through(cursor.peek(2).span) : label.span;
        throw InputError(whole, fmt::format("`{}` is in the first column, but can't be a label", whole.text()),
                         "a label has only letters, digits and `_`");
    }
    if (!has_sign || is_digit(label.text[0])) return;
    throw InputError(label.span, fmt::format("`{}` is in the first column, where a label goes", label.text),
                     next.is("(") ? "a label takes no brackets" : "indent this line");
}

}  // namespace

ParsedProgram parse_program(ProgramFiles& files, const std::unordered_set<std::string>& known_names,
                            Diagnostics& diagnostics) {
    return Parser(files, known_names, diagnostics).parse();
}

Parser::Parser(ProgramFiles& files, const std::unordered_set<std::string>& known_names, Diagnostics& diagnostics)
    : lines_(files, known_names), known_names_(known_names), diagnostics_(diagnostics) {}

ParsedProgram Parser::parse() {
    Statements statements;
    parse_lines(statements);
    if (is_cut_short_ || diagnostics_.is_full()) blocks_.excuse_all();
    blocks_.close_all({}, statements);
    is_cut_short_ = is_cut_short_ || blocks_.has_lost_routine();
    name_results(statements);
    if (lines_.is_exhausted()) return {.is_cut_short = true};
    return {std::move(statements), std::move(warnings_), lines_.defs().take_names(),
            lines_.take_macros(),  is_cut_short_,        uses_additions_};
}

void Parser::parse_lines(Statements& out) {
    while (const auto line = diagnostics_.is_full() ? std::nullopt : lines_.next()) {
        if (line->content().empty()) continue;
        try {
            if (pass_stray_line(*line, out)) continue;
            parse_line(*line, out);
            follows_mistake_ = false;
        } catch (const InputError& error) {
            diagnostics_.add(error.diagnostic());
            recover_from(*line);
        }
    }
}

void Parser::parse_line(const SourceLine& line, Statements& out) {
    ifs_on_line_ = 0;
    Cursor cursor = read_line(line);
    if (!line.is_indented() && acts_in_first_column(cursor)) {
        cursor.warn({cursor.peek().span, fmt::format("this `{}` is a statement", cursor.peek().text), "",
                     "it is only a label, since it is in the first column"});
    } else if (!line.is_indented() && !is_structure_in_first_column(cursor) && starts_with_label(cursor)) {
        parse_label(cursor, out);
    }
    parse_statements(cursor, out, false);
    warnings_.insert(warnings_.end(), cursor.warnings().begin(), cursor.warnings().end());
    if (cursor.peek().is_keyword("else"))
        throw InputError(cursor.peek().span, "every `if` on this line has its `else` already", "write `else if`");
}

// A keyword can be a label, unless the rest of the line only makes sense as its statement.
bool Parser::starts_with_label(const Cursor& cursor) const {
    const Token& token = cursor.peek();
    if (!token.is_word() || cursor.ends_statement() || token.text == "return" || token.text == "asm") return false;
    if (starts_picture(cursor) && cursor.peek(2).kind == Token::Kind::end_of_line) return false;
    if (is_extension_in_first_column(cursor)) return false;
    const bool is_keyword = is_statement_word(token.text) || starts_animation(cursor);
    if (!is_keyword || cursor.ends_statement(1)) return true;
    const bool statement_follows = is_statement_word(cursor.peek(1).text) || cursor.peek(2).follows_place();
    return statement_follows && (!governs_assignment(token.text) || outline_.is_jumped_to(token.text));
}

void Parser::parse_label(Cursor& cursor, Statements& out) {
    check_label(cursor);
    const Token& label = cursor.take();
    out.push_back({label.span, ast::Label{{lines_.label_name(label.text), label.span}}});
    if (!stands_alone(label.text) || outline_.is_jumped_to(label.text)) return;
    cursor.warn({label.span, fmt::format("in the first column, `{}` is only a label", label.text),
                 "indent it to make it a statement"});
}

bool Parser::is_stray_name(const Cursor& cursor) const {
    const std::string& word = cursor.peek().text;
    return cursor.ends_statement(1) && !is_statement_word(word) && !starts_picture(cursor) &&
           !starts_animation(cursor) && (known_names_.contains(word) || outline_.is_declared(word));
}

void Parser::parse_statements(Cursor& cursor, Statements& out, bool stops_at_if) {
    while (true) {
        int colons = 0;
        while (cursor.accept(":")) ++colons;
        if (colons > 1 && !cursor.ends_statement())
            cursor.warn({cursor.peek().span, "this runs", "", "the rest of the line after `: :` is dropped"});
        const std::string word = starts_if(cursor) && starts_block_if(cursor) ? "if" : structure_word(cursor);
        if (word.empty() && cursor.ends_statement()) return;
        if (blocks_.awaits_case() && word != "case" && word != "endselect") {
            blocks_.excuse_one();
            throw InputError(cursor.peek().span, "this stands between `select` and its first `case`, so it can't run");
        }
        if (!word.empty() && !(ifs_on_line_ > 0 && is_stray_name(cursor))) {
            parse_structure(cursor, word, out);
            if (word != "else" && word != "elseif") finish_statement(cursor, nullptr);
            continue;
        }
        if (starts_if(cursor)) {
            if (stops_at_if) return;
            const Span start = cursor.peek().span;
            ast::If choice = parse_if(cursor);
            out.push_back({start.through(choice.clauses[0].condition.span), std::move(choice)});
            return;
        }
        if (ifs_on_line_ > 0 && is_stray_name(cursor)) {
            const Token& name = cursor.take();
            cursor.warn({name.span, fmt::format("`{}` does nothing here", name.text)});
            continue;
        }
        const std::size_t count = out.size();
        const bool is_macro_call = cursor.peek().is_keyword("callmacro");
        parse_statement(cursor, out);
        if (out.size() == count + 1 && !is_macro_call) fit_into_blocks(out.back());
        finish_statement(cursor, out.size() == count + 1 ? &out.back() : nullptr);
    }
}

ast::If Parser::parse_if(Cursor& cursor) {
    ast::If choice;
    do {
        const Span start = cursor.take().span;
        if (++ifs_on_line_ > most_ifs) throw InputError(start, fmt::format("a line can have at most {} ifs", most_ifs));
        Expr condition = parse_expression(cursor);
        const bool is_bare_collision = condition.kind == Expr::Kind::call && cursor.at_line_end();
        const bool jumps_at_once = cursor.peek().is_keyword("goto") || cursor.peek().is_keyword("gosub");
        if (!is_bare_collision && !jumps_at_once) cursor.expect_keyword("then");
        if (is_bare_collision) cursor.warn({start, "this `if` has nothing to do", "an `if` ends with its line"});
        if (!is_bare_collision && cursor.at_line_end()) {
            throw InputError(start, "this `if` has nothing after its `then`",
                             "an `if` that ends with `endif` can't stand in another on one line");
        }
        choice.clauses.push_back({std::move(condition), parse_branch(cursor, true)});
    } while (starts_if(cursor));
    while (choice.elses.size() < choice.clauses.size() && cursor.accept_keyword("else")) {
        if (cursor.at_line_end()) {
            throw InputError(cursor.last_span(), "this `else` ends its line, so the next line would always run",
                             "put what it does on this line; or end the line at `then`, and close with `endif`");
        }
        choice.elses.push_back(parse_branch(cursor, false));
    }
    return choice;
}

// After `then` or `else`, a label by itself is a jump.
bool Parser::is_bare_label(const Cursor& cursor) const {
    const Token& token = cursor.peek();
    if (!token.is_word() || cursor.ends_statement() || starts_picture(cursor)) return false;
    if (!cursor.ends_statement(1) && is_one_of(structure_word(cursor), {"call", "exit"}) &&
        !is_bank_word(cursor.peek(1).text) && !cursor.peek(1).is_keyword("bank"))
        return false;
    const bool is_label = outline_.has_label(token.text);
    if (!is_label && cursor.ends_statement(1) && rows_follow()) return false;
    if (starts_extension(cursor) && !(is_label && to_lower(cursor.peek(1).text).starts_with("bank")))
        return is_label && cursor.ends_statement(1);
    if (starts_animation(cursor)) return is_label && cursor.ends_statement(1);
    if (is_statement_word(token.text)) return is_label && !stands_alone(token.text) && cursor.ends_statement(1);
    return cursor.ends_statement(1) || (is_label && cursor.peek(1).is_word()) ||
           to_lower(cursor.peek(1).text).starts_with("bank");
}

Statements Parser::parse_branch(Cursor& cursor, bool stops_at_if) {
    Statements body;
    if (is_bare_label(cursor)) {
        const Span start = cursor.peek().span;
        body.push_back({start, ast::Jump{parse_destination(cursor)}});
        finish_statement(cursor, nullptr);
    }
    parse_statements(cursor, body, stops_at_if);
    return body;
}

}  // namespace woodgrain::compiler
