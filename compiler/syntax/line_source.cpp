#include "compiler/syntax/line_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/syntax/keywords.h"
#include "support/scoped_push.h"

namespace woodgrain::compiler {

LineSource::LineSource(ProgramFiles& files, const std::unordered_set<std::string>& known_names)
    : text_(files), outline_(text_), known_names_(known_names), frames_{{.end_line = text_.line_count() + 1}} {}

std::optional<SourceLine> LineSource::next() {
    Frame& frame = frames_.back();
    if (frame.next_line >= frame.end_line || is_exhausted()) return std::nullopt;
    SourceLine line = text_.line(frame.next_line++);
    line.starts_with_name = outline_.takes_keyword(std::string(line.first_word()));
    if (frame.call) budget_.spend_on(line.text, line.span);
    return line;
}

void LineSource::put_back() { --frames_.back().next_line; }

std::optional<SourceLine> LineSource::upcoming() const {
    for (int number = frames_.back().next_line; number < frames_.back().end_line; ++number) {
        if (const SourceLine line = text_.line(number); !line.content().empty()) return line;
    }
    return std::nullopt;
}

Cursor LineSource::read(const SourceLine& line) {
    return read_tokens(line, [this](const std::string& word) {
        return outline_.is_declared(word) || outline_.has_statement("map", word.substr(0, word.find('.'))) ||
               outline_.is_declared_by("actor", word.substr(0, word.find('.'))) || known_names_.contains(word) ||
               is_built_in_word(word);
    });
}

Cursor LineSource::read_row(const SourceLine& line) {
    return read_tokens(line, [](const std::string& /*word*/) { return true; });
}

Cursor LineSource::read_tokens(const SourceLine& line, const Defs::WholeWordTest& is_whole) {
    Tokens written = tokenise(line.text, line.span);
    const Span end = written.empty() ? line.span : written.back().span.just_after();
    if (const auto& call = frames_.back().call) written = call->paste_into_basic(written, budget_);
    Tokens tokens;
    tokens.reserve(written.size() + 1);
    bool is_def = false;
    for (Token& token : written) {
        token.is_name = outline_.takes_keyword(token.text);
        is_def = is_def || token.is_keyword("def");
        if (is_def) {
            tokens.push_back(std::move(token));
        } else {
            defs_.paste(std::move(token), is_whole, tokens);
        }
    }
    return {std::move(tokens), end};
}

Word LineSource::read_assembly(const SourceLine& line) {
    const auto& call = frames_.back().call;
    return {call ? call->paste_into_assembly(line.text, budget_) : std::string(line.text), line.span};
}

void LineSource::call_macro(const Word& name, std::vector<Tokens> arguments, const std::function<void()>& read_body) {
    MacroCall call(outline_, name, std::move(arguments), ++macro_calls_);
    const Macro& macro = call.macro();
    if (std::ranges::any_of(frames_, [&](const Frame& frame) { return frame.call && &frame.call->macro() == &macro; }))
        throw InputError(name.span, fmt::format("the macro `{}` calls itself, so it would never end", name.text));
    if (frames_.size() > deepest_macro)
        throw InputError(name.span, fmt::format("macros nest more than {} deep here", deepest_macro));
    macro_uses_[&macro].push_back(name.span);
    const ScopedPush body(frames_, Frame{macro.header_line + 1, macro.end_line, std::move(call)});
    read_body();
}

std::vector<PastedName> LineSource::take_macros() {
    std::vector<PastedName> macros;
    for (const auto& [line, macro] : outline_.macros()) macros.push_back({macro.name, std::move(macro_uses_[&macro])});
    return macros;
}

std::string LineSource::label_name(const std::string& written) const {
    const auto& call = frames_.back().call;
    return call ? call->label_name(written) : written;
}

}  // namespace woodgrain::compiler
