#include <fmt/core.h>

#include <algorithm>

#include "compiler/assets/grid.h"
#include "compiler/assets/scaling.h"
#include "compiler/features/animation/checks.h"
#include "compiler/sema/shown_colour.h"

namespace woodgrain::compiler::animation {
namespace {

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

assets::Grid checked_grid(const Symbols& symbols, const ast::Sheet::Grid& written) {
    assets::Grid grid{constant_number(symbols, written.rows, "`rows`", 1, most_pictures),
                      constant_number(symbols, written.columns, "`cols`", 1, most_pictures)};
    const int cells = grid.rows * grid.columns;
    grid.count = written.count ? constant_number(symbols, *written.count, "`count`", 1, cells) : cells;
    if (grid.count > most_pictures) {
        throw InputError(written.rows.span,
                         fmt::format("a sheet has at most {} pictures, not {}", most_pictures, grid.count));
    }
    return grid;
}

}  // namespace

Sheet make_sheet(const CheckedProgram& checked, const FileReader& read_file, const ast::Sheet& written,
                 std::vector<assets::Image> frames) {
    if (!written.file)
        return {written.name, with_shown_colours(checked.target, written_pictures(checked.symbols, written))};
    assets::Asset file{.name = written.file->text, .wanted_at = written.file->span};
    if (written.grid) {
        const assets::Grid grid = checked_grid(checked.symbols, *written.grid);
        file = assets::Asset::read(file.name, file.wanted_at, read_file);
        frames = assets::read_grid(file, grid);
    }
    std::optional<int> scale;
    if (written.scale) scale = constant_number(checked.symbols, *written.scale, "`scale`", 1, 255);
    assets::undo_scaling(file, frames, scale);
    const int width = std::ranges::max_element(frames, {}, &assets::Image::width)->width;
    const int height = std::ranges::max_element(frames, {}, &assets::Image::height)->height;
    if (width > widest_picture || height > most_rows) {
        file.fail(fmt::format("has pictures of {} by {} pixels, but a picture is at most {} by {}", width, height,
                              widest_picture, most_rows));
    }
    return {written.name,
            with_shown_colours(checked.target, assets::cut_into_strips(frames, checked.target.has_pal_colours)), width,
            file.name};
}

}  // namespace woodgrain::compiler::animation
