// Cuts one line into tokens. Keywords, names, labels and numbers are all words: only their place tells them apart.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/diagnostics.h"

namespace woodgrain::compiler {

struct Token {
    enum class Kind { word, symbol, string, end_of_line };

    Kind kind = Kind::end_of_line;
    std::string text;
    Span span;
    Span spelling;  // where a def pasted it in, its place within that def
    bool follows_space = false;
    bool is_name = false;          // spelt like a keyword, but the program's own
    bool starts_open_sum = false;  // a macro's argument that has an operator outside any bracket

    bool is_word() const { return kind == Kind::word; }
    bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
    bool is_keyword(std::string_view keyword) const;  // in any case
    // Whether it makes the word before it a place to assign to.
    bool follows_place() const { return is("=") || is("[") || is("{"); }
};

using Tokens = std::vector<Token>;

// Stops at `;`, and after `rem`. `start` is where the text begins. Throws InputError at a character with no meaning.
Tokens tokenise(std::string_view text, Span start);

// The text with spaces in place of each /* comment */, so that offsets and lines stay as they are.
std::string blank_block_comments(const SourceFile& file);

}  // namespace woodgrain::compiler
