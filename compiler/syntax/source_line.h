// The program's text as numbered lines, with its block comments blanked out.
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

class ProgramText {
public:
    static constexpr int most_lines = 200'000;
    static constexpr std::size_t longest_line = 100'000;

    // Throws InputError if the file is not text, or is past the limits.
    explicit ProgramText(const SourceFile& file);

    int line_count() const { return file_.line_count(); }
    SourceLine line(int number) const;
    // A blank line after every other comes from how the file was saved, and is no part of a picture.
    bool is_spacer(int number) const { return is_double_spaced_ && number % 2 == 0; }

private:
    const SourceFile& file_;
    std::string text_;
    bool is_double_spaced_;
};

}  // namespace woodgrain::compiler
