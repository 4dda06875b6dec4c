#include "compiler/features/text/check_screens.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>

#include "compiler/assets/grid.h"
#include "compiler/assets/scaling.h"
#include "compiler/features/animation/animator.h"
#include "compiler/features/text/check_lines.h"
#include "compiler/sema/declaration_checks.h"
#include "compiler/sema/shown_colour.h"

namespace woodgrain::compiler::text {
namespace {

using assets::Picture;
using assets::sprite_width;

constexpr int screen_centre = 80;
constexpr int most_panels = 256;  // of one image, so that a byte can choose among them
constexpr std::size_t most_items = 60;

bool is_lit(const Picture& picture, int x, std::size_t y) {
    const assets::Strip& strip = picture[static_cast<std::size_t>(x / sprite_width)];
    return y < strip.pixels.size() && (strip.pixels[y] & 0x80 >> x % sprite_width) != 0;
}

// The colour of the strips that light most of the row. The leftmost wins a tie.
std::uint8_t colour_of_row(const Picture& picture, std::size_t y) {
    if (y >= picture[0].colours.size()) return 0;
    const auto pixels_like = [&](const assets::Strip& chosen) {
        int count = 0;
        for (const assets::Strip& strip : picture)
            count += strip.colours[y] == chosen.colours[y] ? std::popcount(strip.pixels[y]) : 0;
        return count;
    };
    return std::ranges::max_element(picture, {}, pixels_like)->colours[y];
}

// Pixels `from` up to `to` of a picture whose left edge is at `left`.
Panel cut_panel(const Picture& picture, int left, int from, int to, std::size_t height) {
    Panel panel{.left = left + from, .rows = std::vector<Row>(height)};
    for (std::size_t y = 0; y < height; ++y) {
        Row& row = panel.rows[y];
        for (int x = 0; x < to - from; ++x) {
            if (is_lit(picture, from + x, y))
                row.pixels[static_cast<std::size_t>(x / 8)] |= static_cast<std::uint8_t>(0x80 >> x % 8);
        }
        if (row != Row{}) row.colour = colour_of_row(picture, y);
    }
    return panel;
}

// An image of one colour needs no table of them.
void take_out_sole_colour(Figure& figure) {
    std::set<int> colours;
    for (const Panel& panel : figure.panels) {
        for (const Row& row : panel.rows) {
            if (row.pixels != Row{}.pixels) colours.insert(row.colour);
        }
    }
    if (!figure.colour && colours.size() <= 1) figure.colour = Setting{colours.empty() ? white : *colours.begin()};
    if (!figure.colour) return;
    for (Panel& panel : figure.panels) {
        for (Row& row : panel.rows) row.colour = 0;
    }
}

class ScreenChecker {
public:
    ScreenChecker(Analysis& analysis, Screen& screen) : analysis_(analysis), screen_(screen) {}

    void add(const ast::Screen::Gap& gap) {
        gap_ = gap_.value_or(0) + constant_number(analysis_.symbols, gap.lines, "a gap", 0, tallest_screen);
    }

    void add(const ast::Writing& writing) {
        Line line = check_line(writing, analysis_, screen_.inputs);
        if (!line.colour) line.colour = Setting{white};
        screen_.items.push_back({std::exchange(gap_, std::nullopt), std::move(line)});
    }

    void add(const ast::Screen::Image& image) {
        Figure figure = image.number ? figure_of_sheet(image, *image.number) : figure_of_file(image);
        if (image.colour) figure.colour = check_colour(*image.colour, analysis_, screen_.inputs);
        take_out_sole_colour(figure);
        screen_.items.push_back({std::exchange(gap_, std::nullopt), std::move(figure)});
    }

    void finish() { screen_.last_gap = gap_.value_or(0); }

private:
    static Figure make_figure(std::span<const Picture> pictures, int width, const Word& source) {
        std::size_t height = 0;
        for (const Picture& picture : pictures) height = std::max(height, picture[0].pixels.size());
        check_size(source, width, static_cast<int>(height));
        Figure figure{.flickers = width > steady_width};
        const int left = screen_centre - width / 2;
        const int split = figure.flickers ? width / 2 : width;
        for (const Picture& picture : pictures) {
            figure.panels.push_back(cut_panel(picture, left, 0, split, height));
            if (figure.flickers) figure.panels.push_back(cut_panel(picture, left, split, width, height));
        }
        if (pictures[0][0].colours.empty()) figure.colour = Setting{white};
        return figure;
    }

    static void check_size(const Word& source, int width, int height) {
        if (width <= widest_image && height <= tallest_screen) return;
        throw InputError(source.span,
                         fmt::format("`{}` is too large: it is {} by {} pixels, and an image is at most {} by {}",
                                     source.text, width, height, widest_image, tallest_screen),
                         fmt::format("up to {} wide, it shows without flicker", steady_width));
    }

    Figure figure_of_file(const ast::Screen::Image& image) const {
        const auto file = assets::Asset::read(image.source.text, image.source.span, analysis_.files.reader());
        std::vector<assets::Image> cells = assets::read_grid(file, {});
        std::optional<int> scale;
        if (image.scale) scale = constant_number(analysis_.symbols, *image.scale, "`scale`", 1, 255);
        // A bold logo may be all squares, so one that fits is taken as it is.
        if (scale || cells[0].width > steady_width || cells[0].height > tallest_screen)
            assets::undo_scaling(file, cells, scale);
        check_size(image.source, cells[0].width, cells[0].height);
        const Target& target = analysis_.target;
        return make_figure(with_shown_colours(target, assets::cut_into_strips(cells, target.has_pal_colours)),
                           cells[0].width, image.source);
    }

    Figure figure_of_sheet(const ast::Screen::Image& image, const Expr& number) const {
        const std::vector<animation::Sheet>& sheets = analysis_.feature<animation::Animator>()->library().sheets;
        const animation::Sheet& sheet = sheets[animation::get_named(sheets, image.source, "sheet")];
        const std::span<const Picture> pictures = sheet.pictures;
        // A sheet with a mistake has none, and has been reported.
        if (pictures.empty()) return {.panels = {Panel{}}};
        const int count = static_cast<int>(pictures.size());
        if (known_number(number, analysis_.symbols)) {
            const int chosen = constant_number(analysis_.symbols, number, "the picture's number", 0, count - 1);
            return make_figure(pictures.subspan(static_cast<std::size_t>(chosen), 1), sheet.width, image.source);
        }
        const int most = sheet.width > steady_width ? most_panels / 2 : most_panels;
        if (count > most) {
            throw InputError(image.source.span,
                             fmt::format("an image chooses among at most {} pictures, but `{}` has {}", most,
                                         image.source.text, count));
        }
        Figure figure = make_figure(pictures, sheet.width, image.source);
        figure.picture_input = screen_.inputs.size();
        screen_.inputs.push_back({Input::Kind::picture, number});
        return figure;
    }

    Analysis& analysis_;
    Screen& screen_;
    std::optional<int> gap_;
};

}  // namespace

Screen check_screen(const ast::Screen& written, Analysis& analysis) {
    Screen screen{written.name, analysis.declare_object(written.name)};
    Messages& messages = analysis.messages;
    if (written.items.size() > most_items) {
        messages.error(written.name.span, fmt::format("a screen has at most {} images, gaps and texts", most_items));
        return screen;
    }
    if (written.colour)
        messages.attempt([&] { screen.background = check_colour(*written.colour, analysis, screen.inputs); });
    ScreenChecker checker(analysis, screen);
    for (const auto& item : written.items)
        messages.attempt([&] { std::visit([&](const auto& content) { checker.add(content); }, item); });
    checker.finish();
    return screen;
}

}  // namespace woodgrain::compiler::text
