#include "compiler/syntax/source_line.h"

#include "support/diagnostics.h"
#include "support/text.h"

namespace woodgrain::compiler {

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

}  // namespace woodgrain::compiler
