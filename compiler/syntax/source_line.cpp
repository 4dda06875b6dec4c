#include "compiler/syntax/source_line.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace woodgrain::compiler {
namespace {

const SourceFile& within_limits(const SourceFile& file) {
    if (looks_binary(file.text())) {
        throw InputError(
            Diagnostic::about_file(file.name(), "this is not a text file, so it can't be a BASIC program"));
    }
    if (file.text().starts_with("{\\rtf")) {
        throw InputError(Diagnostic::about_file(file.name(), "this is a rich-text document; save it as plain text"));
    }
    if (file.line_count() > ProgramText::most_lines) {
        throw InputError(Diagnostic::about_file(
            file.name(), fmt::format("a program can have at most {} lines", ProgramText::most_lines)));
    }
    for (int number = 1; number <= file.line_count(); ++number) {
        if (file.line_text(number).size() <= ProgramText::longest_line) continue;
        throw InputError({&file, file.line_start(number), 1},
                         fmt::format("a line can have at most {} characters", ProgramText::longest_line));
    }
    return file;
}

bool is_double_spaced(const SourceFile& file) {
    for (int number = 2; number <= file.line_count(); number += 2) {
        if (!trim(file.line_text(number)).empty()) return false;
    }
    return true;
}

}  // namespace

std::string_view SourceLine::content() const { return trim(text.substr(0, text.find(';'))); }

std::string_view SourceLine::first_word() const { return leading_word(content()); }

bool SourceLine::is_indented() const { return !text.empty() && is_blank(text[0]); }

// Other words may follow, as in `end asm`, but `end = 1` is an assignment.
bool SourceLine::is_end() const {
    const std::string_view word = first_word();
    if (starts_with_name || !equals_ignoring_case(word, "end")) return false;
    const std::string_view rest = trim(content().substr(word.size()));
    return rest.empty() || rest[0] == ':' || is_word_character(rest[0]);
}

Span SourceLine::span_of(std::string_view part) const {
    return {span.file, span.offset + static_cast<std::uint32_t>(part.data() - text.data()),
            static_cast<std::uint32_t>(part.size())};
}

Tokens SourceLine::tokens_or_none() const {
    try {
        return tokenise(text, span);
    } catch (const InputError&) {
        return {};
    }
}

ProgramText::ProgramText(const SourceFile& file)
    : file_(within_limits(file)), text_(blank_block_comments(file)), is_double_spaced_(is_double_spaced(file)) {}

SourceLine ProgramText::line(int number) const {
    const Span span = Span::of(file_, file_.line_text(number));
    return {std::string_view(text_).substr(span.offset, span.length), span};
}

}  // namespace woodgrain::compiler
