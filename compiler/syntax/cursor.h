// A place in one line's tokens, with the steps that every parser takes. Mistakes are thrown as InputError.
#pragma once

#include <algorithm>

#include "compiler/syntax/ast.h"
#include "compiler/syntax/lexer.h"

namespace woodgrain::compiler {

// A mistake that batari Basic lets pass, and that published games therefore have.
struct SyntaxWarning {
    Span where;
    std::string message;
    std::string hint;
    std::string in_batari_basic;  // what it does there, if that is not what the message says
};

class Cursor {
public:
    // `end` is the place just past the last token.
    Cursor(Tokens tokens, Span end);

    const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }
    const Token& take();
    std::size_t position() const { return at_; }
    Tokens taken_since(std::size_t position) const;
    const Token& last() const { return tokens_[at_ > 0 ? at_ - 1 : 0]; }
    Span last_span() const { return last().span; }

    bool at_line_end() const { return peek().kind == Token::Kind::end_of_line; }
    // At a colon, `else`, `rem` or the end of the line.
    bool ends_statement(std::size_t ahead = 0) const;

    // Makes the first character of the next word a token of its own.
    void split_sign();

    bool accept(std::string_view symbol);
    bool accept_keyword(std::string_view keyword);
    void expect(std::string_view symbol);
    void expect_keyword(std::string_view keyword);
    // `what` completes "expected …".
    Word expect_word(std::string_view what);
    Word expect_name(std::string_view what);

    [[noreturn]] void fail_expecting(std::string_view what, std::string hint = {}) const;

    void warn(SyntaxWarning warning) { warnings_.push_back(std::move(warning)); }
    const std::vector<SyntaxWarning>& warnings() const { return warnings_; }

private:
    Tokens tokens_;
    std::vector<SyntaxWarning> warnings_;
    std::size_t at_ = 0;
};

}  // namespace woodgrain::compiler
