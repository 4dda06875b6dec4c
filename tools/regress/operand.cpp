#include "tools/regress/operand.h"

#include <utility>

#include "emu/console/console.h"
#include "support/text.h"

namespace woodgrain::tools {
namespace {

constexpr std::int64_t largest_literal = 0xFF'FFFF;

Operand::Number read_literal(LineScanner& line, bool is_negative) {
    const std::string_view written = line.next().text();
    Operand::Number number{.value = static_cast<double>(line.number("a number", 0, largest_literal))};
    if (written.starts_with('%')) {
        number.radix = Radix::binary;
    } else if (written.starts_with('$') || equals_ignoring_case(written.substr(0, 2), "0x")) {
        number.radix = Radix::hexadecimal;
    } else if (const auto decimals = line.decimals()) {
        number.value += *decimals;
        number.has_point = true;
    }
    if (is_negative) number.value = -number.value;
    return number;
}

Operand::Pixel read_pixel_place(LineScanner& line) {
    Operand::Pixel pixel;
    pixel.x = static_cast<int>(line.number("a pixel's x", 0, emu::frame_width - 1));
    line.require(",");
    pixel.row = static_cast<int>(line.number("a pixel's row", 0, emu::frame_height(emu::Tv::pal) - 1));
    line.require(")");
    return pixel;
}

Span read_name(LineScanner& line, std::string_view what) {
    const Span name = line.word();
    if (name.length == 0) line.expected(what);
    return name;
}

std::optional<int> read_bracketed(LineScanner& line, std::string_view brackets, std::string_view what, int most) {
    if (!line.take(brackets.substr(0, 1))) return std::nullopt;
    const auto number = static_cast<int>(line.number(what, 0, most));
    line.require(brackets.substr(1));
    return number;
}

}  // namespace

Operand read_operand(LineScanner& line) {
    const Span start = line.next();
    Operand operand;
    if (const bool is_negative = line.take("-"); is_negative || line.at_number()) {
        operand.base = read_literal(line, is_negative);
    } else if (const Span name = read_name(line, "a name or a number");
               equals_ignoring_case(name.text(), "pixel") && line.take("(")) {
        operand.base = read_pixel_place(line);
    } else {
        Operand::Name path{.name = name, .element = read_bracketed(line, "[]", "an index", 255)};
        if (line.take(".")) {
            path.member = read_name(line, "a name after the point");
        } else {
            operand.index = std::exchange(path.element, std::nullopt);
        }
        operand.base = path;
    }
    if (!operand.index) operand.index = read_bracketed(line, "[]", "an index", 255);
    operand.bit = read_bracketed(line, "{}", "a bit number", 7);
    operand.span = line.since(start);
    return operand;
}

}  // namespace woodgrain::tools
