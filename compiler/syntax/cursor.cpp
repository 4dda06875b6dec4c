#include "compiler/syntax/cursor.h"

#include <fmt/core.h>

#include "compiler/syntax/advice.h"
#include "support/text.h"

namespace woodgrain::compiler {

Cursor::Cursor(Tokens tokens, Span end) : tokens_(std::move(tokens)) { tokens_.push_back({.span = end}); }

const Token& Cursor::take() {
    const Token& token = peek();
    if (!at_line_end()) ++at_;
    return token;
}

Tokens Cursor::taken_since(std::size_t position) const {
    return {tokens_.begin() + static_cast<std::ptrdiff_t>(position),
            tokens_.begin() + static_cast<std::ptrdiff_t>(at_)};
}

bool Cursor::ends_statement(std::size_t ahead) const {
    const Token& token = peek(ahead);
    return token.kind == Token::Kind::end_of_line || token.is(":") || token.is_keyword("else") ||
           token.is_keyword("rem");
}

void Cursor::split_sign() {
    Token sign = peek();
    sign.kind = Token::Kind::symbol;
    sign.text.resize(1);
    Token& word = tokens_[at_];
    word.text.erase(0, 1);
    word.follows_space = false;
    tokens_.insert(tokens_.begin() + static_cast<std::ptrdiff_t>(at_), std::move(sign));
}

bool Cursor::accept(std::string_view symbol) {
    if (!peek().is(symbol)) return false;
    take();
    return true;
}

bool Cursor::accept_keyword(std::string_view keyword) {
    if (!peek().is_keyword(keyword)) return false;
    take();
    return true;
}

void Cursor::expect(std::string_view symbol) {
    if (!accept(symbol)) fail_expecting(fmt::format("`{}`", symbol));
}

void Cursor::expect_keyword(std::string_view keyword) {
    if (accept_keyword(keyword)) return;
    const std::string& found = peek().text;
    fail_expecting(fmt::format("`{}`", keyword),
                   is_near_miss(found, keyword) && (peek(1).is_word() || !found.starts_with(keyword))
                       ? did_you_mean(keyword)
                   : found.starts_with(keyword) ? fmt::format("`{}` needs a space after it", keyword)
                                                : advice_on_operator(found));
}

Word Cursor::expect_word(std::string_view what) {
    if (!peek().is_word() || ends_statement()) fail_expecting(what);
    const Token& token = take();
    return {token.text, token.span, token.spelling};
}

Word Cursor::expect_name(std::string_view what) {
    Word name = expect_word(what);
    if ((!is_letter(name.text[0]) && name.text[0] != '_') || name.text.find('.') != std::string::npos) {
        throw InputError(name.span, fmt::format("`{}` can't be {}", name.text, what),
                         "a name has letters, digits and `_`, and does not start with a digit");
    }
    return name;
}

void Cursor::fail_expecting(std::string_view what, std::string hint) const {
    const bool names_last = what.ends_with(last().text + "`");
    const std::string found = !at_line_end() ? fmt::format("found `{}`", peek().text)
                              : names_last   ? "the line ends"
                                             : fmt::format("the line ends after `{}`", last().text);
    throw InputError(peek().span, fmt::format("expected {}, but {}", what, found), std::move(hint));
}

}  // namespace woodgrain::compiler
