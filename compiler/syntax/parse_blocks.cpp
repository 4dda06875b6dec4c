// The statements that run on to an `end`. Only the first mistake in a block is reported, as its rows are much alike.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/isa/opcodes.h"
#include "compiler/syntax/keywords.h"
#include "compiler/syntax/parse_expression.h"
#include "compiler/syntax/parser.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

// The tokens of a block's header before its colon: `player0`, or `player1-3color`.
std::size_t header_length(const Cursor& cursor) { return cursor.peek(1).is("-") && cursor.peek(3).is(":") ? 3 : 1; }

// Rows that were meant as binary numbers.
void check_row_spelling(Cursor& cursor) {
    const Token& row = cursor.peek();
    if (row.text.size() != 8) return;
    if (row.text.find_first_not_of(".Xx") == std::string::npos) {
        std::string bits = "%";
        for (const char pixel : row.text) bits += pixel == '.' ? '0' : '1';
        throw InputError(row.span, fmt::format("`{}` is a playfield's row, but this block holds numbers", row.text),
                         did_you_mean(bits));
    }
    if (row.text.starts_with("00000") && row.text.find_first_not_of("01") == std::string::npos && row.text > "00000001")
        cursor.warn({row.span, fmt::format("`{}` is not binary without a `%`", row.text)});
}

void parse_row(Cursor& cursor, std::vector<Expr>& entries) {
    const auto ends_row = [&] {
        return cursor.at_line_end() || cursor.peek(cursor.peek().is(":") ? 1 : 0).is_keyword("rem");
    };
    while (!ends_row()) {
        check_row_spelling(cursor);
        Expr entry = parse_constant(cursor);
        if (entry.kind == Expr::Kind::string) {
            for (const char c : entry.text)
                entries.push_back({.span = entry.span, .value = static_cast<unsigned char>(c)});
        } else {
            entries.push_back(std::move(entry));
        }
        if (!cursor.accept(",") && !ends_row())
            cursor.fail_expecting("a comma", is_letter(cursor.peek().text[0]) ? "a comment starts with `;`" : "");
        // Spare commas may end a row.
        while (cursor.peek().is(",") && (cursor.ends_statement(1) || cursor.peek(1).is(","))) cursor.take();
    }
}

void check_header_end(const Cursor& cursor, const Word& header) {
    if (!cursor.ends_statement())
        cursor.fail_expecting(fmt::format("nothing more after `{}`", header.text),
                              "its contents start on the next line");
}

struct PlayfieldSigns {
    char dark = '.';
    char lit = 'X';

    bool starts_row(const SourceLine& line) const {
        const std::string_view content = line.content();
        return !content.empty() && (content[0] == dark || content[0] == lit) &&
               (dark == '=' || lit == '=' || content.find('=') == std::string_view::npos);
    }
};

// `playfield: - #` chooses other signs.
PlayfieldSigns parse_playfield_signs(Cursor& cursor) {
    const auto take_sign = [&](char usual) {
        return cursor.ends_statement() || cursor.peek().text.size() > 2 ? usual : cursor.take().text[0];
    };
    const char dark = take_sign('.');
    return {dark, take_sign('X')};
}

// As in batari Basic, a row must start with one of the two signs, and after that every other sign is dark.
TextLine read_playfield_row(const SourceLine& line, PlayfieldSigns signs, std::optional<SyntaxWarning>& slip) {
    const std::string_view content = line.content();
    TextLine row{.span = line.span};
    for (std::size_t i = 0; i < content.size(); ++i) {
        const char sign = content[i];
        if (is_blank(sign)) continue;
        row.text += sign == signs.lit ? 'X' : '.';
        if (sign == signs.lit || sign == signs.dark || (slip && i > 0)) continue;
        const std::string_view odd = first_character(content.substr(i));
        const std::string message =
            fmt::format("a playfield's row is made of `{}` and `{}`, not `{}`", signs.dark, signs.lit, odd);
        if (i == 0) throw InputError(line.span_of(odd), message);
        slip = SyntaxWarning{line.span_of(odd), message, "it is left dark"};
    }
    return row;
}

}  // namespace

bool Parser::starts_picture(const Cursor& cursor) {
    return cursor.peek().is_word() && cursor.peek(header_length(cursor)).is(":") && is_block_word(cursor.peek().text);
}

std::vector<Expr> Parser::parse_rows(const Word& header, BlankLine blank_line) {
    const auto is_row = [](const SourceLine& line) {
        const std::string_view word = line.first_word();
        const bool starts_with_number = line.is_indented() && !word.empty() && is_digit(word[0]);
        return looks_like_row(line) || (starts_with_number && line.content().find('=') == std::string_view::npos);
    };
    std::vector<Expr> entries;
    for (const SourceLine& line : take_rows(header, is_row)) {
        if (blank_line == BlankLine::zero && line.content().empty()) entries.push_back({.span = line.span});
        Cursor cursor = lines_.read_row(line);
        parse_row(cursor, entries);
        warnings_.insert(warnings_.end(), cursor.warnings().begin(), cursor.warnings().end());
    }
    return entries;
}

Parser::Content Parser::parse_picture(Cursor& cursor) {
    const bool is_range = header_length(cursor) == 3;
    Word name = cursor.expect_word("a block");
    std::optional<ast::Picture> picture = block_kind(name.text);
    if (is_range) {
        cursor.take();
        const Token& last = cursor.take();
        const auto range_end = block_kind("player" + last.text);
        name = {name.text + "-" + last.text, name.span.through(last.span)};
        if (!picture || picture->kind != ast::Picture::Kind::player || !range_end ||
            range_end->last_player < picture->first_player) {
            throw InputError(name.span, fmt::format("`{}` is not a range of players", name.text),
                             "write one as `player1-3:`");
        }
        picture->kind = range_end->kind;
        picture->last_player = range_end->last_player;
    }
    cursor.take();
    const Word header{name.text + ":", name.span};
    if (!picture) return parse_playfield(cursor, header);
    check_header_end(cursor, header);
    const bool is_heights = picture->kind == ast::Picture::Kind::playfield_heights;
    picture->rows = parse_rows(header, is_heights ? BlankLine::skipped : BlankLine::zero);
    if (picture->rows.empty()) cursor.warn({header.span, fmt::format("`{}` has no rows", header.text)});
    picture->header = std::move(name);
    return std::move(*picture);
}

ast::Playfield Parser::parse_playfield(Cursor& cursor, const Word& header) {
    const PlayfieldSigns signs = parse_playfield_signs(cursor);
    check_header_end(cursor, header);
    ast::Playfield playfield;
    std::optional<SyntaxWarning> slip;
    for (const SourceLine& line : take_rows(header, [&](const SourceLine& row) { return signs.starts_row(row); })) {
        if (line.content().empty() || equals_ignoring_case(line.first_word(), "rem")) continue;
        const TextLine& row = playfield.rows.emplace_back(read_playfield_row(line, signs, slip));
        const std::size_t width = playfield.rows[0].text.size();
        if (slip || row.text.size() == width) continue;
        slip = SyntaxWarning{line.span_of(line.content()),
                             fmt::format("this row has {} blocks, but the first has {}", row.text.size(), width)};
    }
    if (slip) cursor.warn(std::move(*slip));
    return playfield;
}

ast::Data Parser::parse_data(Cursor& cursor, bool is_stream) {
    if (is_digit(cursor.peek().text[0]))
        cursor.fail_expecting("a table's name", "write `data name`, then the numbers on the lines below, then `end`");
    ast::Data data{cursor.expect_name("a table's name")};
    const Word header{(is_stream ? "sdata " : "data ") + data.name.text, data.name.span};
    if (is_stream) {
        if (!cursor.accept("=")) {
            cursor.fail_expecting(fmt::format("`=` after `{}`", header.text),
                                  fmt::format("`{} = x` keeps its place in `x` and the next variable", header.text));
        }
        data.pointer = parse_constant(cursor);
    }
    check_header_end(cursor, header);
    data.entries = parse_rows(header, BlankLine::skipped);
    return data;
}

// In batari Basic a BASIC macro is the assembler's too. A line that calls one splits the block in two.
void Parser::parse_assembly(Cursor& cursor, Statements& out) {
    const Word header{"asm", cursor.last_span()};
    const std::vector<SourceLine> lines = take_assembly(header);
    check_header_end(cursor, header);
    ast::Assembly assembly;
    for (const SourceLine& line : lines) {
        const std::string word = to_lower(line.first_word());
        if (!line.is_indented() || outline_.find_macro(word) == nullptr || isa::find_mnemonic(word)) {
            assembly.lines.push_back(lines_.read_assembly(line));
            continue;
        }
        if (!assembly.lines.empty()) out.push_back({header.span, std::exchange(assembly, {})});
        Cursor call = lines_.read(line);
        parse_macro_call(call, out);
    }
    out.push_back({header.span, std::move(assembly)});
}

}  // namespace woodgrain::compiler
