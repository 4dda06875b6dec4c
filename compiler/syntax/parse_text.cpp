#include "compiler/syntax/parse_text.h"

#include "compiler/syntax/keywords.h"
#include "compiler/syntax/parse_expression.h"
#include "compiler/syntax/text_ast.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

bool is_quoted(const Token& token) { return token.kind == Token::Kind::string; }

// In `print x = 1`, `print player0:` and `print[2] = 1`, `print` is a label or a variable.
bool starts_print(const Cursor& cursor, const Outline& outline) {
    const Token& next = cursor.peek(1);
    if (is_quoted(next)) return true;
    if (cursor.ends_statement(1) || outline.is_jumped_to(cursor.peek().text) || outline.find_macro("print") != nullptr)
        return false;
    if (cursor.peek(2).is(":") && is_block_word(next.text)) return false;
    for (std::size_t ahead = 1; !cursor.ends_statement(ahead); ++ahead) {
        if (cursor.peek(ahead).is("=")) return false;
    }
    return next.is_word() || next.is("(") || next.is("-");
}

bool starts_text_statement(const Cursor& cursor, const Outline& outline) {
    const Token& first = cursor.peek();
    if (first.is_keyword("print")) return starts_print(cursor, outline);
    const Token& name = cursor.peek(1);
    if (!name.is_word() || cursor.ends_statement(1) || is_digit(name.text[0])) return false;
    if (first.is_keyword("drawscreen")) return outline.has_statement("screen") && cursor.ends_statement(2);
    if (!first.is_keyword("screen")) return false;
    return cursor.peek(2).is(":") ? !is_block_word(name.text) : cursor.peek(2).kind != Token::Kind::symbol;
}

// writing = part {"," part} ["color" value], where part = string | value
ast::Writing parse_writing(Cursor& cursor) {
    ast::Writing writing{.span = cursor.last_span()};
    do {
        if (is_quoted(cursor.peek())) {
            const Token& string = cursor.take();
            writing.parts.push_back({.kind = Expr::Kind::string, .span = string.span, .text = string.text});
        } else if (cursor.ends_statement()) {
            cursor.fail_expecting("text in quotes, or a value");
        } else {
            writing.parts.push_back(parse_expression(cursor));
        }
    } while (cursor.accept(","));
    if (cursor.accept_keyword("color")) writing.colour = parse_expression(cursor);
    if (!cursor.ends_statement())
        cursor.fail_expecting("`,`, `color` or the end of the line", "the parts are written `\"CAVE \", level`");
    // Another BASIC's separator starts a comment here, which would lose the rest of the line unseen.
    const Span last = cursor.last_span();
    if (is_quoted(cursor.last()) && last.file != nullptr) {
        const std::string_view rest = std::string_view(last.file->text()).substr(last.offset + last.length);
        if (rest.starts_with(';')) {
            throw InputError(Span::of(*last.file, rest.substr(0, 1)), "`;` starts a comment, and does not join parts",
                             "write `,` between parts, or a space before a comment");
        }
    }
    return writing;
}

// image = "image" (file ["scale" number] | sheet value) ["color" value]
ast::Screen::Image parse_screen_image(Cursor& cursor) {
    ast::Screen::Image image;
    if (is_quoted(cursor.peek()) && !cursor.peek().text.empty()) {
        const Token& file = cursor.take();
        image.source = {file.text, file.span};
    } else {
        image.source = cursor.expect_name("a file's name in quotes, or a sheet's name");
        if (cursor.ends_statement() || cursor.peek().is_keyword("color"))
            cursor.fail_expecting("the number of one of the sheet's pictures", "a file's name goes in quotes");
        image.number = parse_expression(cursor);
    }
    while (true) {
        if (accept_once(cursor, "color", image.colour.has_value())) {
            image.colour = parse_expression(cursor);
        } else if (!image.number && accept_once(cursor, "scale", image.scale.has_value())) {
            image.scale = parse_constant(cursor);
        } else {
            return image;
        }
    }
}

// item = image | "gap" number | "text" writing
void parse_screen_item(Cursor& cursor, ast::Screen& screen) {
    if (cursor.accept_keyword("image")) {
        screen.items.emplace_back(parse_screen_image(cursor));
    } else if (cursor.accept_keyword("gap")) {
        screen.items.emplace_back(ast::Screen::Gap{parse_constant(cursor)});
    } else if (cursor.accept_keyword("text")) {
        screen.items.emplace_back(parse_writing(cursor));
    } else {
        cursor.fail_expecting("`image`, `gap`, `text` or `end`");
    }
}

// "screen" name ["color" value] {item} "end"
ast::Extension parse_screen(Cursor& cursor, const BlockReader& read_block) {
    auto screen = std::make_unique<ast::Screen>();
    const Word header{"screen " + cursor.peek().text, cursor.peek().span};
    parse_header_and_block(
        [&] {
            screen->name = cursor.expect_name("a screen's name");
            if (cursor.accept_keyword("color")) screen->colour = parse_expression(cursor);
            if (!cursor.ends_statement()) cursor.fail_expecting("`color` or the end of the line");
        },
        [&] { screen->is_whole = read_block(header, [&](Cursor& line) { parse_screen_item(line, *screen); }); });
    return {std::move(screen)};
}

// screen | "drawscreen" name | "print" ("score" | writing)
ast::Extension parse_text_statement(Cursor& cursor, const Outline& /*outline*/, const BlockReader& read_block) {
    const Token first = cursor.take();
    if (first.is_keyword("screen")) return parse_screen(cursor, read_block);
    if (first.is_keyword("drawscreen")) {
        auto draw = std::make_unique<ast::DrawScreen>();
        draw->name = cursor.expect_name("a screen's name");
        return {std::move(draw)};
    }
    auto print = std::make_unique<ast::Print>();
    if (!cursor.ends_statement(1) || !cursor.accept_keyword("score")) print->writing = parse_writing(cursor);
    return {std::move(print)};
}

}  // namespace

Grammar text_grammar() { return {starts_text_statement, parse_text_statement}; }

}  // namespace woodgrain::compiler
