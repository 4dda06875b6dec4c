#include "tools/input/line_scanner.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <numeric>

#include "support/text.h"

namespace woodgrain::tools {
namespace {

template <typename Predicate>
std::size_t length_while(std::string_view text, Predicate matches) {
    return static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), matches) - text.begin());
}

// Removes the prefix that gives a number's base.
int take_base(std::string_view& digits) {
    const int base = digits.starts_with('%')                                                      ? 2
                     : digits.starts_with('$') || equals_ignoring_case(digits.substr(0, 2), "0x") ? 16
                                                                                                  : 10;
    if (base != 10) digits.remove_prefix(digits.front() == '0' ? 2 : 1);
    return base;
}

}  // namespace

LineScanner::LineScanner(const SourceFile& file, int line) : file_(&file), rest_(file.line_text(line)) {}

void LineScanner::skip_blanks() { rest_.remove_prefix(length_while(rest_, is_blank)); }

Span LineScanner::advance(std::size_t length) {
    last_ = Span::of(*file_, rest_.substr(0, length));
    rest_.remove_prefix(length);
    return last_;
}

bool LineScanner::at_end() {
    skip_blanks();
    return rest_.empty() || rest_.front() == '#';
}

bool LineScanner::at_number() {
    return !at_end() && (is_digit(rest_.front()) || rest_.front() == '$' || rest_.front() == '%');
}

bool LineScanner::take(std::string_view sign) {
    skip_blanks();
    if (!rest_.starts_with(sign)) return false;
    advance(sign.size());
    return true;
}

bool LineScanner::take_keyword(std::string_view keyword) {
    skip_blanks();
    if (!equals_ignoring_case(rest_.substr(0, length_while(rest_, is_word_character)), keyword)) return false;
    advance(keyword.size());
    return true;
}

void LineScanner::require(std::string_view sign) {
    if (!take(sign)) expected(fmt::format("`{}`", sign));
}

void LineScanner::require_end() {
    if (!at_end()) expected("the end of the line", "a comment starts with `#`");
}

Span LineScanner::word() {
    skip_blanks();
    return advance(length_while(rest_, is_word_character));
}

std::int64_t LineScanner::number(std::string_view what, std::int64_t least, std::int64_t most) {
    if (!at_number()) expected(what);
    const Span written = advance(1 + length_while(rest_.substr(1), is_word_character));
    std::string_view digits = written.text();
    const int base = take_base(digits);
    std::int64_t value = 0;
    const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (digits.empty() || end != digits.data() + digits.size()) {
        throw InputError(written, fmt::format("`{}` is not a number", written.text()));
    }
    if (problem != std::errc() || value < least || value > most) {
        throw InputError(written, fmt::format("{} must be from {} to {}, not {}", what, least, most, written.text()));
    }
    return value;
}

std::optional<double> LineScanner::decimals() {
    if (rest_.size() < 2 || rest_[0] != '.' || !is_digit(rest_[1])) return std::nullopt;
    const std::string_view digits = advance(1 + length_while(rest_.substr(1), is_digit)).text().substr(1);
    return std::accumulate(digits.rbegin(), digits.rend(), 0.0,
                           [](double later, char digit) { return (later + (digit - '0')) / 10; });
}

Span LineScanner::text(std::string_view what) {
    if (at_end()) expected(what);
    if (take("\"")) {
        const std::size_t closing = rest_.find('"');
        if (closing == std::string_view::npos) throw InputError(last_, "this quotation mark is never closed");
        if (closing == 0) expected(what);
        const Span quoted = advance(closing);
        advance(1);
        return quoted;
    }
    return advance(trim(rest_.substr(0, std::min(rest_.find(" #"), rest_.find("\t#")))).size());
}

Span LineScanner::next() {
    const std::size_t length = at_end() ? 0 : length_while(rest_, [](char c) { return !is_blank(c); });
    return Span::of(*file_, rest_.substr(0, length));
}

Span LineScanner::since(Span start) const {
    start.length = last_.offset + last_.length - start.offset;
    return start;
}

void LineScanner::expected(std::string_view what, std::string hint) {
    const Span found = next();
    const std::string instead = found.length == 0 ? "the line ends here" : fmt::format("found `{}`", found.text());
    throw InputError(found, fmt::format("expected {}, but {}", what, instead), std::move(hint));
}

void scan_lines(const SourceFile& file, Diagnostics& diagnostics, const std::function<void(LineScanner&)>& read) {
    if (looks_binary(file.text())) {
        diagnostics.add(Diagnostic::about_file(file.name(), "this is not a text file"));
        return;
    }
    for (int number = 1; number <= file.line_count() && !diagnostics.is_full(); ++number) {
        LineScanner line(file, number);
        if (line.at_end()) continue;
        try {
            read(line);
            line.require_end();
        } catch (const InputError& error) {
            diagnostics.add(error.diagnostic());
        }
    }
}

}  // namespace woodgrain::tools
