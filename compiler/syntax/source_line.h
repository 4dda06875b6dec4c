// One line of the program, with its block comments blanked out.
#pragma once

#include <string>
#include <string_view>

#include "compiler/syntax/lexer.h"

namespace woodgrain::compiler {

struct SourceLine {
    std::string_view text;
    Span span;
    bool starts_with_name = false;  // a word such as `End` that the program has taken for its own

    // The text before any `;` comment, without the spaces round it.
    std::string_view content() const;
    std::string_view first_word() const;
    bool is_indented() const;
    bool is_end() const;
    // `part` is a view into `text`.
    Span span_of(std::string_view part) const;
    // None if the line has a sign that BASIC lacks, as assembly may.
    Tokens tokens_or_none() const;
};

}  // namespace woodgrain::compiler
