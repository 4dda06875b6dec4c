#include "compiler/syntax/parse_note.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "support/text.h"

namespace woodgrain::compiler {
namespace {

constexpr int shortest_note = 64;
constexpr std::size_t most_dots = 2;

// BASIC's lexer cuts `C#4:8` into five tokens.
Word take_unspaced(Cursor& cursor) {
    const auto goes_on = [&](const Token& next) {
        return !cursor.at_line_end() && !next.follows_space && !next.is(",") && !next.is("|") && !next.is("||");
    };
    Word word{cursor.peek().text, cursor.peek().span};
    for (cursor.take(); goes_on(cursor.peek()); cursor.take()) word.text += cursor.peek().text;
    word.span = word.span.through(cursor.last_span());
    return word;
}

std::optional<int> semitones_above_a4(std::string_view name) {
    constexpr std::array semitones_above_c{9, 11, 0, 2, 4, 5, 7};
    if (name.size() < 2 || !is_digit(name.back())) return std::nullopt;
    const std::size_t letter = std::string_view("abcdefg").find(to_lower(name[0]));
    const std::string accidental = to_lower(name.substr(1, name.size() - 2));
    if (letter == std::string_view::npos || !is_one_of(accidental, {"", "#", "b"})) return std::nullopt;
    const int sharps = accidental.empty() ? 0 : accidental == "#" ? 1 : -1;
    return (name.back() - '4') * 12 + semitones_above_c[letter] + sharps - semitones_above_c[0];
}

double crotchets_in(std::string_view length, Span where) {
    const std::string_view digits = length.substr(0, length.find_last_not_of('.') + 1);
    const std::size_t dots = length.size() - digits.size();
    const std::optional<int> number = parse_decimal(digits);
    if (!number || *number < 1 || *number > shortest_note || dots > most_dots) {
        throw InputError(where, fmt::format("`{}` is not a note's length", length),
                         fmt::format("a length is from 1 to {}, with up to two dots: 4 is a crotchet", shortest_note));
    }
    return 4.0 / *number * (2 - std::pow(0.5, static_cast<double>(dots)));
}

}  // namespace

ast::Music::Note parse_note(Cursor& cursor) {
    const Word written = take_unspaced(cursor);
    const std::size_t colon = written.text.find(':');
    const std::string name = written.text.substr(0, colon);
    ast::Music::Note note{.name = {name, written.span}, .key = semitones_above_a4(name)};
    if (!note.key && name != "-") {
        throw InputError(
            written.span, fmt::format("there is no note `{}`", name.empty() ? written.text : name),
            "a note is `A` to `G`, any `#` or `b`, and an octave from 0 to 9, as in `F#4:8`; `-:8` is a rest");
    }
    if (colon == std::string::npos || colon + 1 == written.text.size()) {
        throw InputError(written.span, fmt::format("`{}` needs a length", name),
                         fmt::format("write `{}:4` for a crotchet, with no spaces", name));
    }
    for (std::size_t sign = colon; sign != std::string::npos;) {
        const std::size_t start = sign + 1;
        sign = written.text.find('+', start);
        note.crotchets += crotchets_in(std::string_view(written.text).substr(start, sign - start), written.span);
    }
    return note;
}

}  // namespace woodgrain::compiler
