#include <fmt/core.h>

#include "compiler/features/animation/checks.h"

namespace woodgrain::compiler::animation {

std::vector<Picture> written_pictures(const Symbols& symbols, const ast::Sheet& sheet) {
    if (sheet.pictures.empty() || sheet.pictures.size() > most_pictures) {
        throw InputError(sheet.name.span, fmt::format("a sheet has from 1 to {} pictures, but `{}` has {}",
                                                      most_pictures, sheet.name.text, sheet.pictures.size()));
    }
    const bool has_colours = sheet.pictures[0][0].colour.has_value();
    std::uint8_t colour = 0;
    std::vector<Picture> pictures;
    for (const auto& rows : sheet.pictures) {
        if (rows.size() > most_rows) {
            throw InputError(rows[most_rows].span, fmt::format("a picture has at most {} rows", most_rows),
                             "a blank line starts the next picture");
        }
        Strip& strip = pictures.emplace_back(1)[0];
        for (const ast::Sheet::Row& row : rows) {
            if (row.colour && !has_colours) {
                throw InputError(row.colour->span, "a row can have a colour only if the sheet's first row has one");
            }
            if (row.colour)
                colour = static_cast<std::uint8_t>(constant_number(symbols, *row.colour, "a colour", 0, 255));
            strip.pixels.push_back(static_cast<std::uint8_t>(row.pixels));
            if (has_colours) strip.colours.push_back(colour);
        }
    }
    return pictures;
}

std::vector<Picture> grid_pictures(const CheckedProgram& checked, const FileReader& read_file, const Word& file,
                                   const ast::Sheet::Grid& written) {
    Grid grid{constant_number(checked.symbols, written.rows, "`rows`", 1, most_pictures),
              constant_number(checked.symbols, written.columns, "`cols`", 1, most_pictures)};
    const int cells = grid.rows * grid.columns;
    grid.count = written.count ? constant_number(checked.symbols, *written.count, "`count`", 1, cells) : cells;
    if (grid.count > most_pictures) {
        throw InputError(written.rows.span,
                         fmt::format("a sheet has at most {} pictures, not {}", most_pictures, grid.count));
    }
    return read_grid(Asset::read(file, read_file), grid, checked.target.is_pal);
}

}  // namespace woodgrain::compiler::animation
