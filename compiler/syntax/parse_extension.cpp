// Hands a statement to a feature's grammar.
#include "compiler/syntax/grammars.h"
#include "compiler/syntax/keywords.h"
#include "compiler/syntax/parser.h"

namespace woodgrain::compiler {

bool Parser::starts_extension(const Cursor& cursor) const { return grammar_at(cursor, outline_) != nullptr; }

// In `music animate` there, `music` is a label, since a statement follows it.
bool Parser::is_extension_in_first_column(const Cursor& cursor) const {
    if (!starts_extension(cursor)) return false;
    Cursor rest = cursor;
    rest.take();
    return !is_statement_word(rest.peek().text) && structure_word(rest).empty() && !starts_animation(rest) &&
           !starts_extension(rest);
}

ast::Extension Parser::parse_extension(Cursor& cursor) {
    const BlockReader read_block = [this](const Word& header, const std::function<void(Cursor&)>& parse_line) {
        return parse_extension_block(header, parse_line);
    };
    return grammar_at(cursor, outline_)->parse(cursor, outline_, read_block);
}

bool Parser::parse_extension_block(const Word& header, const std::function<void(Cursor&)>& parse_line) {
    const std::size_t mistakes = diagnostics_.mistake_count();
    std::optional<SourceLine> line;
    while ((line = lines_.next()) && !line->is_end()) {
        if (line->content().empty()) continue;
        if (!looks_like_row(*line) && looks_like_code(*line)) break;
        try {
            Cursor cursor = lines_.read_row(*line);
            if (starts_extension(cursor) || starts_animation(cursor)) break;
            if (!cursor.peek().is_keyword("rem")) parse_line(cursor);
            if (!cursor.at_line_end() && !cursor.peek(cursor.peek().is(":") ? 1 : 0).is_keyword("rem"))
                cursor.fail_expecting("the end of the line");
        } catch (const InputError& error) {
            diagnostics_.add(error.diagnostic());
        }
    }
    if (!line || !line->is_end()) report_missing_end(header, line);
    return diagnostics_.mistake_count() == mistakes;
}

}  // namespace woodgrain::compiler
