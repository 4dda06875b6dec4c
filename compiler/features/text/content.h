// What screens and `print` show, checked, and with nothing left of how it was written.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "compiler/features/text/font.h"
#include "compiler/syntax/expr.h"
#include "compiler/targets/cartridges/cartridge.h"

namespace woodgrain::compiler::text {

constexpr int steady_width = 48;
constexpr int widest_image = 2 * steady_width;
constexpr int tallest_screen = 180;  // in scanlines
constexpr int white = 0x0E;
constexpr std::size_t column_count = 6;

// Something that only the running program knows. It is worked out into bytes of RAM, where a number then becomes its
// digits, two to a byte.
struct Input {
    enum class Kind { colour, picture, byte, signed_byte, word, score };

    Kind kind = Kind::byte;
    Expr expr;

    bool is_number() const { return kind >= Kind::byte; }
    int places() const { return kind == Kind::score ? 6 : kind == Kind::word ? 5 : 3; }
    int bytes() const { return is_number() ? (places() + 1) / 2 : 1; }
};

// A constant, or the place of an input in its list.
struct Setting {
    int constant = 0;
    std::optional<std::size_t> input;
};

// One character's place in a line.
struct Cell {
    Glyph glyph{};
    std::optional<std::size_t> input;  // whose digit stands here instead
    bool fills_byte = false;           // the other nibble is 0
    int nibble = 0;                    // of that input's bytes, from the left
};

struct Line {
    std::vector<Cell> cells;
    std::optional<Setting> colour;
};

// One scanline of up to 48 pixels.
struct Row {
    std::array<std::uint8_t, column_count> pixels{};
    std::uint8_t colour = 0;

    bool operator==(const Row&) const = default;
};

// The part of an image that one frame shows.
struct Panel {
    int left = 0;  // on the screen
    std::vector<Row> rows;
};

struct Figure {
    std::vector<Panel> panels;  // of each picture in turn, all equally tall
    bool flickers = false;      // each picture then has two, which take turns
    std::optional<std::size_t> picture_input;
    std::optional<Setting> colour;  // in place of the rows' own

    int height() const { return static_cast<int>(panels[0].rows.size()); }
    int picture_count() const { return static_cast<int>(panels.size()) / (flickers ? 2 : 1); }
};

struct Screen {
    struct Item {
        std::optional<int> gap;  // above it
        std::variant<Line, Figure> content;
    };

    Word name;
    SymbolId symbol = SymbolId::none;
    std::optional<Bank> bank;  // if the program has chosen one
    Setting background;
    std::vector<Item> items;
    int last_gap = 0;
    std::vector<Input> inputs;
    bool is_drawn = false;
};

// What a `print` shows.
struct Caption {
    Span where;
    std::optional<Bank> bank;
    Line line;
    std::vector<Input> inputs;
};

}  // namespace woodgrain::compiler::text
