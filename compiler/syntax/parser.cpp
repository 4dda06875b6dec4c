#include "compiler/syntax/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/syntax/keywords.h"
#include "compiler/syntax/parse_expression.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

bool starts_assignment(const Token& token) { return token.is("=") || token.is("[") || token.is("{"); }

void check_size(const SourceFile& file) {
    if (looks_binary(file.text())) {
        throw InputError(
            Diagnostic::about_file(file.name(), "this is not a text file, so it can't be a BASIC program"));
    }
    if (file.line_count() > Parser::most_lines) {
        throw InputError(Diagnostic::about_file(
            file.name(), fmt::format("a program can have at most {} lines", Parser::most_lines)));
    }
    for (int number = 1; number <= file.line_count(); ++number) {
        if (file.line_text(number).size() <= Parser::longest_line) continue;
        throw InputError({&file, file.line_start(number), 1},
                         fmt::format("a line can have at most {} characters", Parser::longest_line));
    }
}

}  // namespace

ParsedProgram parse_program(const SourceFile& file, const std::unordered_set<std::string>& known_names,
                            Diagnostics& diagnostics) {
    check_size(file);
    return Parser(file, known_names, diagnostics).parse();
}

Parser::Parser(const SourceFile& file, const std::unordered_set<std::string>& known_names, Diagnostics& diagnostics)
    : lines_(file, known_names), known_names_(known_names), diagnostics_(diagnostics) {}

ParsedProgram Parser::parse() {
    Statements statements;
    parse_lines(statements);
    if (is_cut_short_ || lines_.is_exhausted()) return {};
    return {std::move(statements), std::move(slips_), lines_.take_uses(), std::move(lost_words_)};
}

void Parser::parse_lines(Statements& out) {
    while (const auto line = lines_.next()) {
        try {
            parse_line(*line, out);
        } catch (const InputError& error) {
            diagnostics_.add(error.diagnostic());
            note_lost_words(*line);
        }
        if (diagnostics_.is_full()) return;
    }
}

void Parser::note_lost_words(const SourceLine& line) {
    bool is_first = true;
    for (std::string_view rest = line.content(); !rest.empty();) {
        const auto length =
            static_cast<std::size_t>(std::find_if_not(rest.begin(), rest.end(), is_word_character) - rest.begin());
        const std::string word(rest.substr(0, length));
        if (length > 0 && (std::exchange(is_first, false) || lines_.is_declared(word) || word == "for"))
            lost_words_.insert(word);
        rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
}

void Parser::parse_line(const SourceLine& line, Statements& out) {
    // A function's `end` does nothing, and older versions let a spare one pass.
    if (line.is_end() || line.content().empty()) return;
    ifs_on_line_ = 0;
    Cursor cursor = lines_.read(line);
    const bool has_label = !is_blank(line.text[0]) && parse_label(cursor, out);
    const Token first = cursor.peek();
    try {
        parse_statements(cursor, out, false);
    } catch (const InputError& error) {
        // `hero = 1` in the first column is a label and then nonsense.
        const Word* label = has_label && first.kind == Token::Kind::symbol && !first.is(":")
                                ? &out.back().as<ast::Label>()->name
                                : nullptr;
        if (label == nullptr) throw;
        const Word name = *label;
        out.pop_back();
        throw InputError(name.span, fmt::format("`{}` is in the first column, where a label goes", name.text),
                         "indent this line");
    }
    slips_.insert(slips_.end(), cursor.slips().begin(), cursor.slips().end());
    if (cursor.peek().is_keyword("else")) {
        throw InputError(cursor.peek().span, "this `else` has no `if` before it on its line",
                         "`if`, `then` and `else` must share one line");
    }
}

bool Parser::parse_label(Cursor& cursor, Statements& out) {
    const Token& token = cursor.peek();
    if (!token.is_word() || token.is_keyword("rem") || token.is_keyword("else")) return false;
    // A keyword can be a label, but not if the rest of the line only makes sense as its statement.
    const Token& next = cursor.peek(1);
    const bool statement_follows =
        cursor.ends_statement(1) || is_statement_word(next.text) || starts_assignment(cursor.peek(2));
    const bool is_block = starts_picture(cursor) && cursor.peek(2).kind == Token::Kind::end_of_line;
    const bool governs_assignment = token.is_keyword("dim") || token.is_keyword("const") || token.is_keyword("def") ||
                                    token.is_keyword("if") || token.is_keyword("for") || token.is_keyword("dec");
    if (is_block || token.text == "return" || token.text == "asm" ||
        ((is_statement_word(token.text) || starts_animation(cursor)) && !cursor.ends_statement(1) &&
         (!statement_follows || governs_assignment))) {
        return false;
    }
    if (!std::all_of(token.text.begin(), token.text.end(), is_word_character)) {
        throw InputError(token.span, fmt::format("`{}` is in the first column, but can't be a label", token.text),
                         "a label has only letters, digits and `_`");
    }
    out.push_back({token.span, ast::Label{{lines_.label_name(token.text), token.span}}});
    cursor.take();
    return true;
}

bool Parser::starts_keyword(const Cursor& cursor, std::string_view keyword) const {
    return cursor.peek().is_keyword(keyword) && !starts_assignment(cursor.peek(1));
}

bool Parser::is_stray_name(const Cursor& cursor) const {
    const std::string& word = cursor.peek().text;
    return cursor.ends_statement(1) && !is_statement_word(word) && !starts_picture(cursor) &&
           !starts_animation(cursor) && (known_names_.contains(word) || lines_.is_declared(word));
}

void Parser::parse_statements(Cursor& cursor, Statements& out, bool stops_at_if) {
    while (true) {
        while (cursor.accept(":")) continue;
        if (cursor.ends_statement()) return;
        if (starts_keyword(cursor, "if")) {
            if (stops_at_if) return;
            const Span start = cursor.peek().span;
            ast::If choice = parse_if(cursor);
            out.push_back({start.through(choice.clauses[0].condition.span), std::move(choice)});
            return;
        }
        if (ifs_on_line_ > 0 && is_stray_name(cursor)) {
            const Token& name = cursor.take();
            cursor.note_slip({name.span, fmt::format("`{}` does nothing here", name.text)});
            continue;
        }
        parse_statement(cursor, out);
        if (!cursor.ends_statement()) {
            cursor.fail_expecting("the end of the statement",
                                  cursor.peek().is_word() ? "is an operator or a colon missing?" : "");
        }
    }
}

ast::If Parser::parse_if(Cursor& cursor) {
    ast::If choice;
    do {
        const Span start = cursor.take().span;
        if (++ifs_on_line_ > most_ifs) throw InputError(start, fmt::format("a line can have at most {} ifs", most_ifs));
        Expr condition = parse_expression(cursor);
        const bool jumps_at_once = cursor.peek().is_keyword("goto") || cursor.peek().is_keyword("gosub");
        const bool is_bare_collision = condition.kind == Expr::Kind::call && cursor.at_line_end();
        if (!cursor.accept_keyword("then") && !jumps_at_once && !is_bare_collision) {
            const bool is_joining_word = cursor.peek().is_keyword("and") || cursor.peek().is_keyword("or");
            cursor.fail_expecting("`then`", is_joining_word ? "conditions are joined with `&&` and `||`" : "");
        }
        if (cursor.at_line_end())
            cursor.note_slip({start, "this `if` has nothing to do", "an `if` ends with its line"});
        choice.clauses.push_back({std::move(condition), parse_branch(cursor, true)});
    } while (starts_keyword(cursor, "if"));
    while (choice.elses.size() < choice.clauses.size() && cursor.accept_keyword("else")) {
        choice.elses.push_back(parse_branch(cursor, false));
    }
    return choice;
}

bool Parser::starts_label(const Cursor& cursor) const {
    const Token& token = cursor.peek();
    if (!token.is_word() || cursor.ends_statement() || starts_picture(cursor)) return false;
    if (starts_animation(cursor) && !lines_.has_label(token.text)) return false;
    if (is_statement_word(token.text)) {
        const bool stands_alone = token.text == "drawscreen" || token.text == "return" || token.text == "next" ||
                                  token.text == "pop" || token.text == "reboot" || token.text == "asm";
        return !stands_alone && cursor.ends_statement(1) && lines_.is_declared(token.text);
    }
    return cursor.ends_statement(1) || to_lower(cursor.peek(1).text).starts_with("bank");
}

Statements Parser::parse_branch(Cursor& cursor, bool stops_at_if) {
    Statements body;
    if (starts_label(cursor)) {
        const Span start = cursor.peek().span;
        const ast::Destination to = parse_destination(cursor);
        if (to.bank && !is_digit(to.label.text[0])) {
            cursor.note_slip({start.through(to.bank_span), "this does nothing, as in batari Basic",
                              "a jump that names a bank needs `goto`"});
        } else {
            body.push_back({start, ast::Jump{to}});
        }
    }
    parse_statements(cursor, body, stops_at_if);
    return body;
}

}  // namespace woodgrain::compiler
