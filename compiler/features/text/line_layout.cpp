#include "compiler/features/text/line_layout.h"

#include <algorithm>

namespace woodgrain::compiler::text {
namespace {

constexpr int centred_left = 56;

// `indent` is in pixels. The cells are right only where it is a whole number of them.
LineLayout indented(const Line& line, int indent, int left) {
    LineLayout layout{.left = left, .rows = std::vector<Row>(glyph_rows)};
    std::ranges::copy(line.cells, layout.cells.begin() + indent / cell_width);
    for (std::size_t y = 0; y < glyph_rows; ++y) {
        std::uint64_t pixels = 0;
        for (const Cell& cell : line.cells) pixels = pixels << cell_width | cell.glyph[y];
        pixels <<= steady_width - indent - cell_width * std::ssize(line.cells);
        for (std::size_t column = 0; column < column_count; ++column)
            layout.rows[y].pixels[column] = static_cast<std::uint8_t>(pixels >> 8 * (column_count - 1 - column));
    }
    return layout;
}

int margin_of(const Line& line) { return (steady_width - cell_width * static_cast<int>(line.cells.size())) / 2; }

}  // namespace

std::vector<std::size_t> LineLayout::changing_columns() const {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < column_count; ++column) {
        if (cells[2 * column].input || cells[2 * column + 1].input) columns.push_back(column);
    }
    return columns;
}

LineLayout centre_line(const Line& line) {
    const int margin = margin_of(line);
    const auto with_indent = [&](int indent) { return indented(line, indent, centred_left + margin - indent); };
    const bool changes = std::ranges::any_of(line.cells, [](const Cell& cell) { return cell.input.has_value(); });
    if (!changes || margin == 0) return with_indent(margin);
    // Digits must lie in whole cells, so the players move instead.
    const int wider_indent = (margin + cell_width - 1) / cell_width * cell_width;
    LineLayout wider = with_indent(wider_indent);
    LineLayout narrower = with_indent(wider_indent - cell_width);
    return narrower.changing_columns().size() < wider.changing_columns().size() ? narrower : wider;
}

LineLayout centre_in_cells(const Line& line) {
    return indented(line, margin_of(line) / cell_width * cell_width, centred_left);
}

}  // namespace woodgrain::compiler::text
