#include "compiler/syntax/parse_map.h"

#include <fmt/core.h>

#include "compiler/syntax/keywords.h"
#include "compiler/syntax/map_ast.h"
#include "compiler/syntax/parse_expression.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

// In `map x = 1` and `map player0:`, `map` is a label.
bool starts_map_statement(const Cursor& cursor, const Outline& outline) {
    const Token& name = cursor.peek(1);
    if (!name.is_word() || cursor.ends_statement(1) || is_digit(name.text[0])) return false;
    if (cursor.peek().is_keyword("playfield")) return outline.has_statement("map") || cursor.peek(2).is_keyword("at");
    if (!cursor.peek().is_keyword("map")) return false;
    return cursor.peek(2).is(":") ? !is_block_word(name.text) : cursor.peek(2).kind != Token::Kind::symbol;
}

// row = {"X" | "."}, with spaces anywhere
Word parse_map_row(Cursor& cursor) {
    Word row{.span = cursor.peek().span};
    do {
        const Token& blocks = cursor.take();
        const std::string_view signs = blocks.span.text();
        if (const std::size_t odd = signs.find_first_not_of(".X"); odd != std::string_view::npos) {
            throw InputError({blocks.span.file, blocks.span.offset + static_cast<std::uint32_t>(odd), 1},
                             fmt::format("a map's row is made of `.` and `X`, not `{}`", signs[odd]));
        }
        row.text += signs;
    } while (!cursor.ends_statement());
    row.span = row.span.through(cursor.last_span());
    return row;
}

// "map" name (file | {row} "end")
ast::Extension parse_map(Cursor& cursor, const BlockReader& read_block) {
    auto map = std::make_unique<ast::Map>();
    const Word header{"map " + cursor.peek().text, cursor.peek().span};
    const bool has_block = cursor.ends_statement(1) || cursor.peek(1).is(":");
    parse_header_and_block(
        [&] {
            map->name = cursor.expect_name("a map's name");
            if (has_block) return;
            if (cursor.peek().kind != Token::Kind::string || cursor.peek().text.empty())
                cursor.fail_expecting("a file's name in quotes", "or list the rows on the lines below, then `end`");
            const Token& file = cursor.take();
            map->file = {file.text, file.span};
        },
        [&] {
            if (has_block)
                map->is_whole = read_block(header, [&](Cursor& row) { map->rows.push_back(parse_map_row(row)); });
        });
    return {std::move(map)};
}

// "playfield" name ["at" expression "," expression] ["rows" expression]
ast::Extension parse_show_map(Cursor& cursor) {
    auto show = std::make_unique<ast::ShowMap>();
    show->name = cursor.expect_name("a map's name");
    if (cursor.accept_keyword("at")) {
        Expr x = parse_expression(cursor);
        if (!cursor.accept(",")) cursor.fail_expecting("`,`", "write the column and the row, as in `at x, y`");
        show->corner = {std::move(x), parse_expression(cursor)};
    }
    if (cursor.accept_keyword("rows")) show->rows = parse_expression(cursor);
    return {std::move(show)};
}

ast::Extension parse_map_statement(Cursor& cursor, const Outline& /*outline*/, const BlockReader& read_block) {
    return cursor.take().is_keyword("map") ? parse_map(cursor, read_block) : parse_show_map(cursor);
}

}  // namespace

Grammar map_grammar() { return {starts_map_statement, parse_map_statement}; }

}  // namespace woodgrain::compiler
