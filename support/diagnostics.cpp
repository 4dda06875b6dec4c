#include "support/diagnostics.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace woodgrain {
namespace {

constexpr std::size_t widest_excerpt = 160;
constexpr std::size_t longest_message = 600;

// Skips `count` characters of UTF-8.
std::string_view skip_characters(std::string_view text, std::size_t count) {
    for (; count > 0 && !text.empty(); --count) {
        text.remove_prefix(1);
        while (!text.empty() && is_utf8_continuation(text.front())) text.remove_prefix(1);
    }
    return text;
}

// At most `count` characters, with nothing in them that a terminal would obey.
std::string abridged(std::string_view text, std::size_t count) {
    const std::size_t cut = skip_characters(text, count).size();
    std::string shown = printable(text.substr(0, text.size() - cut), "\t");
    std::ranges::replace(shown, '\t', ' ');
    return cut > 0 ? shown + "..." : shown;
}

std::string painted(std::string_view text, std::string_view style, Colour colour) {
    return colour == Colour::on ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

std::string excerpt(const Diagnostic& diagnostic, Colour colour) {
    const auto column = static_cast<std::size_t>(std::max(diagnostic.column, 1) - 1);
    const std::size_t skipped = column > widest_excerpt * 3 / 4 ? column - widest_excerpt / 2 : 0;
    const std::string_view cut_mark = skipped > 0 ? "..." : "";
    const std::size_t width =
        std::clamp<std::size_t>(static_cast<std::size_t>(diagnostic.width), 1, widest_excerpt - (column - skipped));
    std::string marker = "^" + std::string(width - 1, '~');
    if (!diagnostic.hint.empty()) marker += " " + abridged(diagnostic.hint, longest_message);
    return fmt::format("{:5} | {}{}\n      | {}{}\n", diagnostic.line, cut_mark,
                       abridged(skip_characters(diagnostic.source_line, skipped), widest_excerpt),
                       std::string(column - skipped + cut_mark.size(), ' '), painted(marker, "1;32", colour));
}

}  // namespace

Diagnostic Diagnostic::at(Span where, Severity severity, std::string message, std::string hint) {
    Diagnostic diagnostic{.severity = severity, .message = std::move(message), .hint = std::move(hint)};
    if (where.file == nullptr) return diagnostic;
    diagnostic.file = where.file->name();
    diagnostic.line = where.line();
    const std::string_view line = where.file->line_text(diagnostic.line);
    const std::size_t start =
        std::min<std::size_t>(where.offset - where.file->line_start(diagnostic.line), line.size());
    diagnostic.column = static_cast<int>(count_characters(line.substr(0, start))) + 1;
    diagnostic.width = static_cast<int>(count_characters(line.substr(start, where.length)));
    diagnostic.source_line = line;
    return diagnostic;
}

Diagnostic Diagnostic::about_file(std::string file, std::string message) {
    return {.message = std::move(message), .file = std::move(file)};
}

std::string render(const Diagnostic& diagnostic, Colour colour) {
    std::string place = diagnostic.file.empty() ? "woodgrain" : abridged(diagnostic.file, longest_message);
    if (diagnostic.line > 0) place += fmt::format(":{}:{}", diagnostic.line, std::max(diagnostic.column, 1));
    const std::string severity = diagnostic.severity == Severity::error     ? painted("error:", "1;31", colour)
                                 : diagnostic.severity == Severity::warning ? painted("warning:", "1;35", colour)
                                                                            : painted("note:", "1;36", colour);
    std::string text = fmt::format("{} {} {}", painted(place + ":", "1", colour), severity,
                                   abridged(diagnostic.message, longest_message));
    if (!diagnostic.warning_name.empty()) text += fmt::format(" [{}]", diagnostic.warning_name);
    text += '\n';
    if (diagnostic.line > 0) return text + excerpt(diagnostic, colour);
    return diagnostic.hint.empty() ? text : text + "  " + abridged(diagnostic.hint, longest_message) + "\n";
}

std::string headline(const Diagnostic& diagnostic) {
    const std::string text = render(diagnostic);
    return text.substr(0, text.find('\n'));
}

std::string did_you_mean(std::string_view word) { return word.empty() ? "" : fmt::format("did you mean `{}`?", word); }

std::string suggest_choice(std::string_view word, std::span<const std::string_view> choices) {
    if (const std::string nearest = nearest_word(word, choices); !nearest.empty()) return did_you_mean(nearest);
    std::string list;
    for (const std::string_view choice : choices)
        list += fmt::format("{}{}", list.empty() ? "the choices are " : ", ", choice);
    return list;
}

InputError::InputError(Diagnostic diagnostic)
    : std::runtime_error(diagnostic.message), diagnostic_(std::move(diagnostic)) {}

InputError::InputError(Span where, std::string message, std::string hint)
    : InputError(Diagnostic::at(where, Severity::error, std::move(message), std::move(hint))) {}

InputError InputError::unknown_name(std::string name, Span where, std::string message, std::string hint) {
    InputError error(where, std::move(message), std::move(hint));
    error.diagnostic_.unknown_name = std::move(name);
    return error;
}

void Diagnostics::add(Diagnostic diagnostic) {
    if (diagnostic.severity == Severity::error) ++mistake_count_;
    if (is_closed_) return;
    if (is_full()) return;
    const std::string& name = diagnostic.unknown_name;
    const bool is_excused = !name.empty() && (excuses_all_names_ || !excused_names_.insert(name).second);
    const bool is_repeat = is_excused || std::ranges::find(all_, diagnostic) != all_.end();
    if (diagnostic.severity == Severity::error) ++(is_repeat ? repeat_count_ : error_count_);
    if (is_repeat) return;
    all_.push_back(std::move(diagnostic));
}

void Diagnostics::error(Span where, std::string message, std::string hint) {
    if (!is_full()) add(Diagnostic::at(where, Severity::error, std::move(message), std::move(hint)));
}

}  // namespace woodgrain
