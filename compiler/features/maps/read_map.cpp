#include "compiler/features/maps/read_map.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/assets/lit_pixels.h"
#include "compiler/assets/pictures.h"
#include "compiler/assets/sprite.h"
#include "compiler/sema/shown_colour.h"

namespace woodgrain::compiler::maps {
namespace {

void read_written_rows(const ast::Map& written, Map& map) {
    const std::vector<Word>& rows = written.rows;
    if (rows.empty()) throw InputError(written.name.span, fmt::format("the map `{}` has no rows", written.name.text));
    if (rows.size() > longest_side) {
        throw InputError(rows[longest_side].span,
                         fmt::format("a map has at most {} rows, and this has {}", longest_side, rows.size()));
    }
    const std::size_t width = rows.front().text.size();
    if (width > longest_side) {
        throw InputError(rows.front().span,
                         fmt::format("a map's row has at most {} blocks, and this has {}", longest_side, width));
    }
    const auto ragged = std::ranges::find_if(rows, [&](const Word& row) { return row.text.size() != width; });
    if (ragged != rows.end()) {
        throw InputError(ragged->span,
                         fmt::format("this row has {} blocks, but the first has {}", ragged->text.size(), width),
                         "fill the shorter with `.`");
    }
    for (const Word& row : rows) map.rows.push_back(row.text);
}

// A dark row goes on with the colour above it, since the ball shows in it too.
std::vector<std::uint8_t> fill_in_colours(const std::vector<std::optional<std::uint8_t>>& of_lit_rows) {
    const auto first = std::ranges::find_if(of_lit_rows, [](auto colour) { return colour.has_value(); });
    std::vector<std::uint8_t> colours;
    if (first == of_lit_rows.end()) return colours;
    colours.reserve(of_lit_rows.size());
    for (const auto& colour : of_lit_rows)
        colours.push_back(colour.value_or(colours.empty() ? first->value_or(0) : colours.back()));
    return colours;
}

void read_image_rows(const Word& file_name, const Analysis& analysis, Map& map) {
    const assets::Asset file = assets::Asset::read(file_name.text, file_name.span, analysis.files.reader());
    assets::Image image = assets::read_image(file);
    if (image.width > longest_side || image.height > longest_side) {
        file.fail(fmt::format("is {0} by {1} pixels, and a map is at most {2} by {2}", image.width, image.height,
                              longest_side),
                  "a pixel is a block, so export it at its own size, or split it into several maps");
    }
    const bool is_opaque = std::ranges::none_of(image.pixels, &assets::Pixel::is_clear);
    assets::clear_background(file, {&image, 1});
    // A wall round a black room looks like a background round a black picture.
    if (is_opaque &&
        2 * std::ranges::count(image.pixels, assets::Pixel{.alpha = assets::Pixel::full}) > std::ssize(image.pixels)) {
        file.fail("is mostly black but has another colour round its edges, so either could be the background",
                  "erase whichever is the empty space");
    }
    for (int y = 0; y < image.height; ++y) {
        std::string& row = map.rows.emplace_back();
        for (int x = 0; x < image.width; ++x) row += image.at(x, y).is_clear() ? '.' : 'X';
    }
    map.colours = fill_in_colours(assets::row_colours(image, analysis.target.has_pal_colours));
    for (std::uint8_t& colour : map.colours) colour = shown_colour(analysis.target, colour);
}

}  // namespace

void read_map(const ast::Map& written, const Analysis& analysis, Map& map) {
    if (written.file) {
        read_image_rows(*written.file, analysis, map);
    } else if (written.is_whole) {
        read_written_rows(written, map);
    }
}

}  // namespace woodgrain::compiler::maps
