#include "compiler/features/text/font.h"

#include <string_view>

namespace woodgrain::compiler::text {
namespace {

struct Specimen {
    std::string_view characters;
    std::array<std::string_view, glyph_rows> rows;
};

// clang-format off
constexpr std::array<Specimen, 3> specimens{{
    {"ABCDEFGHIJKLMNOPQRST",
     {".X. XX. .XX XX. XXX XXX .XX X.X XXX ..X X.X X.. X.X XX. .X. XX. .X. XX. .XX XXX",
      "X.X X.X X.. X.X X.. X.. X.. X.X .X. ..X X.X X.. XXX X.X X.X X.X X.X X.X X.. .X.",
      "XXX XX. X.. X.X XX. XX. X.X XXX .X. ..X XX. X.. XXX X.X X.X XX. X.X XX. .X. .X.",
      "X.X X.X X.. X.X X.. X.. X.X X.X .X. X.X X.X X.. X.X X.X X.X X.. XX. X.X ..X .X.",
      "X.X XX. .XX XX. XXX X.. .XX X.X XXX .X. X.X XXX X.X X.X .X. X.. .XX X.X XX. .X."}},
    {"UVWXYZ0123456789 .,:",
     {"X.X X.X X.X X.X X.X XXX XXX .X. XXX XXX X.X XXX XXX XXX XXX XXX ... ... ... ...",
      "X.X X.X X.X X.X X.X ..X X.X XX. ..X ..X X.X X.. X.. ..X X.X X.X ... ... ... .X.",
      "X.X X.X XXX .X. .X. .X. X.X .X. XXX .XX XXX XXX XXX ..X XXX XXX ... ... ... ...",
      "X.X X.X XXX X.X .X. X.. X.X .X. X.. ..X ..X ..X X.X .X. X.X ..X ... ... .X. .X.",
      "XXX .X. X.X X.X .X. XXX XXX XXX XXX XXX ..X XXX XXX .X. XXX XXX ... .X. X.. ..."}},
    {";!?'-+*/=<>()[]%#$&_",
     {"... .X. XX. .X. ... ... ... ..X ... ..X X.. ..X X.. .XX XX. X.X X.X .XX .X. ...",
      ".X. .X. ..X .X. ... .X. X.X ..X XXX .X. .X. .X. .X. .X. .X. ..X XXX XX. X.X ...",
      "... .X. .X. ... XXX XXX .X. .X. ... X.. ..X .X. .X. .X. .X. .X. X.X .X. .X. ...",
      ".X. ... ... ... ... .X. X.X X.. XXX .X. .X. .X. .X. .X. .X. X.. XXX .XX X.X ...",
      "X.. .X. .X. ... ... ... ... X.. ... ..X X.. ..X X.. .XX XX. X.X X.X XX. .XX XXX"}},
}};
// clang-format on

}  // namespace

std::optional<Glyph> glyph_of(char character) {
    for (const Specimen& specimen : specimens) {
        const std::size_t place = specimen.characters.find(character);
        if (place == std::string_view::npos) continue;
        Glyph glyph{};
        for (std::size_t row = 0; row < glyph_rows; ++row) {
            for (const char pixel : specimen.rows[row].substr(place * cell_width, cell_width - 1))
                glyph[row] = static_cast<std::uint8_t>(glyph[row] << 1 | (pixel == 'X' ? 1 : 0));
        }
        return glyph;
    }
    return std::nullopt;
}

std::string font_signs() {
    std::string all;
    for (const Specimen& specimen : specimens) all += specimen.characters;
    return all.substr(all.find(' ') + 1);
}

}  // namespace woodgrain::compiler::text
