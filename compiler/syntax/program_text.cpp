#include "compiler/syntax/program_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace woodgrain::compiler {
namespace {

void check_is_program(const SourceFile& file, int lines_read) {
    const auto refuse = [&](std::string message) {
        throw InputError(Diagnostic::about_file(file.name(), std::move(message)));
    };
    if (looks_binary(file.text())) refuse("this is not a text file, so it can't be a BASIC program");
    if (file.text().starts_with("{\\rtf")) refuse("this is a rich-text document; save it as plain text");
    if (lines_read > ProgramText::most_lines)
        refuse(fmt::format("a program can have at most {} lines", ProgramText::most_lines));
    for (int number = 1; number <= file.line_count(); ++number) {
        if (file.line_text(number).size() <= ProgramText::longest_line) continue;
        throw InputError({&file, file.line_start(number), 1},
                         fmt::format("a line can have at most {} characters", ProgramText::longest_line));
    }
}

// A blank line after every other comes from how the file was saved, and is no part of a picture.
bool is_double_spaced(const SourceFile& file) {
    for (int number = 2; number <= file.line_count(); number += 2) {
        if (!trim(file.line_text(number)).empty()) return false;
    }
    return true;
}

// include "NAME.bas" | include NAME.bas, alone on its line
std::optional<Word> included_basic(const SourceLine& line) {
    if (!equals_ignoring_case(line.first_word(), "include")) return std::nullopt;
    Tokens tokens = line.tokens_or_none();
    while (!tokens.empty() && (tokens.back().is_keyword("rem") || tokens.back().is(":"))) tokens.pop_back();
    if (tokens.size() < 2) return std::nullopt;
    Word name{.text = tokens[1].text, .span = tokens[1].span.through(tokens.back().span)};
    for (std::size_t i = 2; i < tokens.size(); ++i) {
        if (tokens[i].follows_space) return std::nullopt;
        name.text += tokens[i].text;
    }
    return names_basic_file(name.text) ? std::optional(name) : std::nullopt;
}

}  // namespace

ProgramText::ProgramText(ProgramFiles& files) {
    if (files.definitions() != nullptr) add(*files.definitions(), files, 0);
    add(files.program(), files, 0);
}

void ProgramText::add(const SourceFile& file, ProgramFiles& files, int depth) {
    lines_read_ += file.line_count();
    check_is_program(file, lines_read_);
    const std::string_view text = texts_.emplace_back(blank_block_comments(file));
    const int stride = is_double_spaced(file) ? 2 : 1;
    for (int number = 1; number <= file.line_count(); number += stride) {
        const Span span = Span::of(file, file.line_text(number));
        const SourceLine line{text.substr(span.offset, span.length), span};
        const std::optional<Word> name = included_basic(line);
        // What follows a file's last line end is no line, though in a picture it would count as a row.
        const bool is_past_end = depth > 0 && span.offset == text.size();
        if (!name && !is_past_end) lines_.push_back(line);
        const SourceFile* included = name ? files.include(*name) : nullptr;
        if (included == nullptr) continue;
        if (depth == deepest_include)
            throw InputError(name->span, fmt::format("included files nest more than {} deep here", deepest_include));
        add(*included, files, depth + 1);
    }
}

}  // namespace woodgrain::compiler
