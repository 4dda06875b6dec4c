// Small operations on text, and the one place where a saved file's bytes become text.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace woodgrain {

// Turns a file as people save it into UTF-8 with '\n' line ends. Reads UTF-8, UTF-16 and Windows-1252 (Latin-1), with
// or without a byte-order mark; any line end; and a closing Ctrl-Z. Typographic spaces become plain ones.
std::string decode_text(std::string_view bytes);

// Whether decoded text holds control characters that no editor would have written.
bool looks_binary(std::string_view text);

// UTF-8 with `?` for whatever a terminal would obey or XML forbids, but for the control characters in `allowed`.
std::string printable(std::string_view bytes, std::string_view allowed = {});

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_utf8_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c; }

std::string to_lower(std::string_view text);
bool equals_ignoring_case(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split_lines(std::string_view text);
std::size_t count_characters(std::string_view utf8);
std::string_view first_character(std::string_view utf8);
// The letters, digits and `_` that the text starts with.
std::string_view leading_word(std::string_view text);
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices);
// Nothing unless the whole text is decimal digits that fit.
std::optional<int> parse_decimal(std::string_view text);

// The candidate that `word` is most likely a misspelling of, or "" if none is close.
std::string nearest_word(std::string_view word, std::span<const std::string_view> candidates);
// Whether one slip of the keys makes `word` out of `meant`.
bool is_near_miss(std::string_view word, std::string_view meant);

}  // namespace woodgrain
