// The statements that run on to an `end`. A mistake in a row spoils only that row, and a missing `end` is
// noticed at the first line that reads as code, so that parsing goes on from there.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/syntax/keywords.h"
#include "compiler/syntax/parse_expression.h"
#include "compiler/syntax/parser.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

// The tokens of a block's header before its colon: `player0`, or `player1-3color`.
std::size_t header_length(const Cursor& cursor) { return cursor.peek(1).is("-") && cursor.peek(3).is(":") ? 3 : 1; }

void parse_row(Cursor& cursor, std::vector<Expr>& entries) {
    while (!cursor.at_line_end() && !cursor.peek().is_keyword("rem")) {
        Expr entry = parse_constant(cursor);
        if (entry.kind == Expr::Kind::string) {
            for (const char c : entry.text)
                entries.push_back({.span = entry.span, .value = static_cast<unsigned char>(c)});
        } else {
            entries.push_back(std::move(entry));
        }
        if (cursor.peek().is(":") && cursor.peek(1).is_keyword("rem")) return;
        if (!cursor.accept(",") && !cursor.at_line_end() && !cursor.peek().is_keyword("rem"))
            cursor.fail_expecting("a comma");
    }
}

// A blank line before and after every row comes from how the file was saved, and is no part of the picture.
std::vector<Expr> without_double_spacing(std::vector<Expr> entries, const std::vector<std::size_t>& blanks) {
    const auto is_even = [](std::size_t index) { return index % 2 == 0; };
    if (entries.size() + 1 != 2 * blanks.size() || !std::all_of(blanks.begin(), blanks.end(), is_even)) return entries;
    std::vector<Expr> rows;
    for (std::size_t i = 1; i < entries.size(); i += 2) rows.push_back(std::move(entries[i]));
    return rows;
}

}  // namespace

bool Parser::starts_picture(const Cursor& cursor) {
    const std::size_t length = header_length(cursor);
    if (!cursor.peek().is_word() || !cursor.peek(length).is(":")) return false;
    return cursor.peek().is_keyword("playfield") || block_kind(cursor.peek().text);
}

bool Parser::looks_like_code(const SourceLine& line) const {
    const std::string_view content = line.content();
    if (content.empty() || content.find('"') != std::string_view::npos) return false;
    const std::string_view first = content.substr(0, content.find_first_of(" \t"));
    if (equals_ignoring_case(first, "rem")) return false;
    if (content.ends_with(':') || content.find('=') < content.find("rem")) return true;
    const bool is_alone = first.size() == content.size() && std::all_of(first.begin(), first.end(), is_word_character);
    const bool is_label =
        is_alone && !is_blank(line.text[0]) && !is_digit(first[0]) && !lines_.is_constant(std::string(first));
    return is_label || (is_statement_word(first) && !lines_.is_constant(std::string(first)));
}

void Parser::skip_rows() {
    while (const auto line = lines_.next()) {
        if (line->is_end()) return;
        if (looks_like_code(*line)) return lines_.put_back();
    }
}

// It has swallowed the rest of the program, so nothing more can be checked.
void Parser::refuse_endless(const Word& header) {
    is_cut_short_ = true;
    throw InputError(header.span, fmt::format("`{}` has no `end`", header.text));
}

void Parser::report_missing_end(const Word& header, const std::optional<SourceLine>& line) {
    diagnostics_.error(header.span, fmt::format("`{}` has no `end`", header.text),
                       line ? fmt::format("it runs into the code on line {}", line->span.line()) : "");
    if (line) lines_.put_back();
}

std::vector<Expr> Parser::parse_rows(const Word& header, BlankLine blank_line) {
    std::vector<Expr> entries;
    std::vector<std::size_t> blanks;
    std::optional<SourceLine> line;
    while ((line = lines_.next()) && !line->is_end() && !looks_like_code(*line)) {
        if (blank_line == BlankLine::zero && line->content().empty()) {
            blanks.push_back(entries.size());
            entries.push_back({.span = line->span});
        }
        try {
            Cursor cursor = lines_.read_row(*line);
            parse_row(cursor, entries);
        } catch (const InputError& error) {
            diagnostics_.add(error.diagnostic());
        }
    }
    if (!line || !line->is_end()) report_missing_end(header, line);
    return without_double_spacing(std::move(entries), blanks);
}

Parser::Content Parser::parse_picture(Cursor& cursor) {
    const bool is_range = header_length(cursor) == 3;
    Word header = cursor.expect_word("a block");
    std::optional<ast::Picture> picture = block_kind(header.text);
    if (is_range) {
        cursor.take();
        const Token& last = cursor.take();
        const auto range_end = block_kind("player" + last.text);
        header = {header.text + "-" + last.text, header.span.through(last.span)};
        if (!picture || picture->kind != ast::Picture::Kind::player || !range_end ||
            range_end->last_player < picture->first_player) {
            parse_rows(header);
            throw InputError(header.span, fmt::format("`{}` is not a range of players", header.text),
                             "write one as `player1-3:`");
        }
        picture->kind = range_end->kind;
        picture->last_player = range_end->last_player;
    }
    cursor.take();
    if (!picture) return parse_playfield(cursor, header);
    const bool is_heights = picture->kind == ast::Picture::Kind::playfield_heights;
    picture->rows = parse_rows({header.text + ":", header.span}, is_heights ? BlankLine::skipped : BlankLine::zero);
    picture->header = std::move(header);
    return std::move(*picture);
}

ast::Playfield Parser::parse_playfield(Cursor& cursor, const Word& header) {
    // `playfield: - #` chooses other signs for dark and lit.
    const char dark = cursor.ends_statement() ? '.' : cursor.take().text[0];
    const char lit = cursor.ends_statement() ? 'X' : cursor.take().text[0];
    ast::Playfield playfield;
    std::optional<SourceLine> line;
    while ((line = lines_.next()) && !line->is_end()) {
        const std::string_view content = line->content();
        if (content.empty() || to_lower(content.substr(0, 4)) == "rem ") continue;
        const bool starts_as_row = content[0] == dark || content[0] == lit;
        if (!starts_as_row && looks_like_code(*line)) break;
        TextLine row{.span = line->span};
        // As in batari Basic, every other sign is dark, a lower-case x too.
        for (const char c : content) {
            if (!is_blank(c)) row.text += c == lit ? 'X' : '.';
        }
        if (!starts_as_row) {
            const Span first{row.span.file,
                             row.span.offset + static_cast<std::uint32_t>(content.data() - line->text.data()), 1};
            diagnostics_.error(
                first, fmt::format("a playfield's row is made of `{}` and `{}`, not `{}`", dark, lit, content[0]));
        }
        playfield.rows.push_back(std::move(row));
    }
    if (!line || !line->is_end()) report_missing_end({header.text + ":", header.span}, line);
    return playfield;
}

ast::Data Parser::parse_data(Cursor& cursor, bool is_stream) {
    ast::Data data{.name = {.span = cursor.last_span()}};
    try {
        data.name = cursor.expect_name("a table's name");
        if (is_stream) {
            cursor.expect("=");
            data.pointer = parse_constant(cursor);
        }
    } catch (const InputError&) {
        parse_rows({"data", data.name.span});
        throw;
    }
    data.entries = parse_rows({(is_stream ? "sdata " : "data ") + data.name.text, data.name.span});
    return data;
}

ast::Assembly Parser::parse_assembly(Span header) {
    ast::Assembly assembly;
    std::optional<SourceLine> line;
    while ((line = lines_.next()) && !line->is_end()) assembly.lines.push_back(lines_.assembly(*line));
    if (!line) refuse_endless({"asm", header});
    return assembly;
}

}  // namespace woodgrain::compiler
