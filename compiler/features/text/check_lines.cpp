#include "compiler/features/text/check_lines.h"

#include <fmt/core.h>

#include "compiler/sema/declaration_checks.h"
#include "compiler/sema/held_values.h"
#include "compiler/sema/shown_colour.h"
#include "support/text.h"

namespace woodgrain::compiler::text {
namespace {

[[noreturn]] void refuse_character(const Expr& string, std::size_t index) {
    const std::string_view character = first_character(std::string_view(string.text).substr(index));
    Span where = string.span;
    // A string that a def or a macro pasted in has only the place of its name.
    if (where.length == string.text.size() + 2) {
        where.offset += static_cast<std::uint32_t>(index + 1);
        where.length = static_cast<std::uint32_t>(character.size());
    }
    throw InputError(where, fmt::format("the font has no `{}`", character),
                     is_one_of(character, {"‘", "’"}) ? "write a plain `'`"
                                                      : "it has A to Z, 0 to 9, the space and " + font_signs());
}

void add_string(const Expr& string, Line& line) {
    for (std::size_t index = 0; index < string.text.size(); ++index) {
        const char character = string.text[index];
        const bool is_small = character >= 'a' && character <= 'z';
        const std::optional<Glyph> glyph = glyph_of(is_small ? static_cast<char>(character - 'a' + 'A') : character);
        if (!glyph) refuse_character(string, index);
        line.cells.push_back({*glyph});
    }
}

// A constant takes the places that a variable with its value would.
void add_constant(int number, Span where, Line& line) {
    const int places = number > 0xFF ? 5 : 3;
    add_string({.span = where, .text = fmt::format("{:>{}}", number, places)}, line);
}

Input::Kind kind_of_value(const Expr& value, const Symbols& symbols) {
    if (value.is_name("score") && value.symbol != SymbolId::none && symbols[value.symbol].source.file == nullptr)
        return Input::Kind::score;
    const ast::Type type = type_of(value, symbols);
    if (type == ast::Type::word) return Input::Kind::word;
    const bool is_signed = type == ast::Type::signed_byte || type == ast::Type::fixed_4_4;
    return is_signed ? Input::Kind::signed_byte : Input::Kind::byte;
}

void add_value(const Expr& value, const Symbols& symbols, std::vector<Input>& inputs, Line& line) {
    const Input& input = inputs.emplace_back(Input{kind_of_value(value, symbols), value});
    for (int nibble = 2 * input.bytes() - input.places(); nibble < 2 * input.bytes(); ++nibble)
        line.cells.push_back(
            {.input = inputs.size() - 1, .fills_byte = input.places() == 3 && nibble == 1, .nibble = nibble});
}

}  // namespace

std::optional<int> known_number(const Expr& expr, const Symbols& symbols) {
    return is_constant(expr, symbols) ? symbols.evaluate(expr).value : std::nullopt;
}

Setting check_colour(const Expr& written, const CheckedProgram& program, std::vector<Input>& inputs) {
    if (known_number(written, program.symbols))
        return {shown_colour(program.target, constant_number(program.symbols, written, "a colour", 0, 0xFF))};
    inputs.push_back({Input::Kind::colour, written});
    return {.input = inputs.size() - 1};
}

Line check_line(const ast::Writing& written, const CheckedProgram& program, std::vector<Input>& inputs) {
    const Symbols& symbols = program.symbols;
    Line line;
    std::optional<Span> first_too_far;
    for (const Expr& part : written.parts) {
        if (part.kind == Expr::Kind::string) {
            add_string(part, line);
        } else if (const std::optional<int> number = known_number(part, symbols)) {
            add_constant(*number, part.span, line);
        } else {
            add_value(part, symbols, inputs, line);
        }
        if (line.cells.size() > most_characters && !first_too_far) first_too_far = part.span;
    }
    if (first_too_far) {
        throw InputError(*first_too_far,
                         fmt::format("this text is too long: it has {} characters, and a line has room for {}",
                                     line.cells.size(), most_characters),
                         written.parts.size() > 1 ? "a byte takes 3 places, a word 5 and `score` 6" : "");
    }
    if (written.colour) line.colour = check_colour(*written.colour, program, inputs);
    return line;
}

}  // namespace woodgrain::compiler::text
