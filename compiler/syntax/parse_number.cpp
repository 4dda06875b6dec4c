#include "compiler/syntax/parse_number.h"

#include <fmt/core.h>

#include <charconv>

namespace woodgrain::compiler {
namespace {

Expr parse_fraction(const Token& token) {
    Expr number{.kind = Expr::Kind::fraction, .span = token.span, .text = token.text};
    const char* end = token.text.data() + token.text.size();
    const auto [stop, error] = std::from_chars(token.text.data(), end, number.fraction, std::chars_format::fixed);
    if (error != std::errc() || stop != end)
        throw InputError(token.span, fmt::format("`{}` is not a number", token.text));
    if (number.fraction >= 256)
        throw InputError(token.span, fmt::format("{} is too big: the whole part goes up to 255", token.text));
    return number;
}

std::string hint_for_digit(char digit, int base, std::string_view number) {
    if (digit == 'O' || digit == 'o') return "that is a letter, not a zero";
    if (digit == 'l' || digit == 'I') return "that is a letter, not a one";
    if (base == 16 || base == 2) return {};
    return number.starts_with("0b") ? "a binary number starts with `%`" : "a hexadecimal number starts with `$`";
}

}  // namespace

Expr parse_number(const Token& token) {
    if (token.text.starts_with("0x")) return parse_number({.text = "$" + token.text.substr(2), .span = token.span});
    std::string_view digits = token.text;
    if (digits.find('.') != std::string_view::npos) return parse_fraction(token);
    int base = 10;
    if (digits[0] == '$' || digits[0] == '%') {
        base = digits[0] == '$' ? 16 : 2;
        digits.remove_prefix(1);
    }
    Expr number{.kind = Expr::Kind::number, .span = token.span, .text = token.text};
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, number.value, base);
    if (error == std::errc::result_out_of_range)
        throw InputError(token.span, fmt::format("{} is far too big", token.text));
    if (digits.empty()) throw InputError(token.span, fmt::format("`{}` has no digits", token.text));
    if (stop == end) return number;
    const std::string_view system = base == 16 ? "hexadecimal" : base == 2 ? "binary" : "decimal";
    throw InputError(token.span, fmt::format("`{}` is not a {} digit, in `{}`", *stop, system, token.text),
                     hint_for_digit(*stop, base, token.text));
}

}  // namespace woodgrain::compiler
