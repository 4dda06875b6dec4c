#include "compiler/assets/grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "compiler/assets/lit_pixels.h"
#include "compiler/assets/sprite.h"

namespace woodgrain::compiler::assets {
namespace {

constexpr int widest_gutter = 8;

// Clear, if much of the image is, or else its commonest colour.
Pixel empty_pixel_of(const Image& image) {
    if (std::ranges::count(image.pixels, 0, &Pixel::alpha) * 8 >= std::ssize(image.pixels)) return {};
    std::unordered_map<std::uint64_t, int> counts;
    Pixel commonest = image.pixels[0];
    for (const Pixel pixel : image.pixels) {
        const int count = ++counts[pixel.colour()];
        if (count > counts[commonest.colour()]) commonest = pixel;
    }
    return commonest;
}

// What lies in each column of pixels. That of the transposed image tells the same of rows.
class Profile {
public:
    Profile(const Image& image, Pixel empty) : columns_(static_cast<std::size_t>(image.width)) {
        const auto is_art = [&](int x, int y) { return image.at(x, y).alpha != 0 && image.at(x, y) != empty; };
        for (int x = 0; x < image.width; ++x) {
            Column& column = columns_[x];
            for (int y = 0; y < image.height; ++y) {
                column.is_blank &= !is_art(x, y);
                column.is_line &= is_art(x, y) && image.at(x, y) == image.at(x, 0);
                if (x > 0 && is_art(x, y) && is_art(x - 1, y)) column.joins += 1.0 / image.height;
            }
        }
    }

    int size() const { return static_cast<int>(columns_.size()); }
    bool is_blank(int x) const { return columns_[x].is_blank; }
    bool is_line(int x) const { return columns_[x].is_line; }

    // The share of the borders between that many cells which runs through art.
    double art_cut_by(int cells) const {
        double cut = 0;
        for (int cell = 1; cell < cells; ++cell) cut += columns_[cell * (size() / cells)].joins / (cells - 1);
        return cut;
    }

private:
    struct Column {
        bool is_blank = true;
        bool is_line = true;  // of one colour from top to bottom
        double joins = 0;     // the share of it where art goes on from the column before
    };

    std::vector<Column> columns_;
};

struct Spacing {
    int margin = 0;
    int gutter = 0;
    int cell = 0;

    bool holds_cell_at(int x, int cells) const {
        return x >= margin && (x - margin) % (cell + gutter) < cell && (x - margin) / (cell + gutter) < cells;
    }
};

// Every way in which cells a whole number of sprites wide could fill `size` with gutters between them.
std::vector<Spacing> spacings_for(int size, int cells) {
    std::vector<Spacing> spacings;
    for (int gutter = 1; gutter <= widest_gutter; ++gutter) {
        for (int margin = 0; margin <= widest_gutter; ++margin) {
            for (const int last_margin : {margin, margin == 0 ? gutter : 0}) {
                const int room = size - margin - last_margin - (cells - 1) * gutter;
                if (room > 0 && room % (8 * cells) == 0) spacings.push_back({margin, gutter, room / cells});
            }
        }
    }
    return spacings;
}

// Blank edges that each cell has alike are part of its picture. Drawn lines are not, nor gaps that drift from cell to
// cell; but figures that rise and fall also drift, so between rows those count only if the grid cuts through art.
bool has_gutters(const Profile& profile, int cells, bool is_across) {
    if (cells == 1 || (profile.size() % (8 * cells) == 0 && profile.art_cut_by(cells) == 0)) return false;
    const bool is_odd_size = profile.size() % (8 * cells) != 0;
    bool drifts = false;
    bool is_even = false;
    for (const Spacing& spacing : spacings_for(profile.size(), cells)) {
        bool is_blank = true;
        bool is_ruled = true;
        for (int x = 0; x < profile.size(); ++x) {
            if (spacing.holds_cell_at(x, cells)) {
                is_ruled &= x != spacing.margin + spacing.cell / 2 || !profile.is_line(x);
            } else {
                is_blank &= profile.is_blank(x);
                is_ruled &= profile.is_line(x);
            }
        }
        if (is_ruled && is_odd_size) return true;
        if (is_blank) ((spacing.cell + spacing.gutter) * cells == profile.size() ? is_even : drifts) = true;
    }
    return drifts && !is_even && (profile.art_cut_by(cells) > 0 || (is_across && cells > 2));
}

double elongation(int width, int height) {
    return std::max(width, height) / static_cast<double>(std::min(width, height));
}

// Whether the art fits the grid much better with rows and columns changed over.
bool is_crosswise(const Profile& across, const Profile& down, Grid grid) {
    if (across.size() % grid.rows != 0 || down.size() % grid.columns != 0) return false;
    const int width = across.size() / grid.columns;
    const int height = down.size() / grid.rows;
    if (elongation(width, height) < 3 ||
        elongation(across.size() / grid.rows, down.size() / grid.columns) >= elongation(width, height))
        return false;
    const double cut = across.art_cut_by(grid.columns) + down.art_cut_by(grid.rows);
    const double cut_crosswise = across.art_cut_by(grid.rows) + down.art_cut_by(grid.columns);
    const bool is_sliver = std::min(width, height) < 5 && std::max(width, height) >= 16;
    return is_sliver ? cut >= cut_crosswise : cut > 0.1 && cut > 4 * cut_crosswise;
}

void check_layout(const Asset& file, const Image& image, Grid grid) {
    constexpr const char* gutters_hint = "export it with no padding, spacing or grid lines";
    const auto fail = [&](std::string_view problem, const std::string& hint) {
        file.fail(fmt::format("is {} pixels wide and {} high, {}", image.width, image.height, problem), hint);
    };
    const std::string crosswise_hint = fmt::format("did you mean `rows {} cols {}`?", grid.columns, grid.rows);
    if (image.width % grid.columns != 0 || image.height % grid.rows != 0) {
        const bool fits_crosswise = image.width % grid.rows == 0 && image.height % grid.columns == 0;
        fail(fmt::format("which doesn't divide into `rows {} cols {}`", grid.rows, grid.columns),
             fits_crosswise ? crosswise_hint : fmt::format("if it has gutters, {}", gutters_hint));
    }
    const Pixel empty = empty_pixel_of(image);
    const Profile across(image, empty);
    const Profile down(image.transposed(), empty);
    if (is_crosswise(across, down, grid))
        fail("and its pictures run the other way than `rows` and `cols` say", crosswise_hint);
    if (has_gutters(across, grid.columns, true) || has_gutters(down, grid.rows, false))
        fail("with gutters between its pictures", gutters_hint);
}

}  // namespace

std::vector<Image> read_grid(const Asset& file, Grid grid) {
    const Image image = read_image(file);
    check_layout(file, image, grid);
    const int width = image.width / grid.columns;
    const int height = image.height / grid.rows;
    std::vector<Image> cells;
    cells.reserve(static_cast<std::size_t>(grid.count));
    for (int number = 0; number < grid.count; ++number)
        cells.push_back(image.cropped({number % grid.columns * width, number / grid.columns * height, width, height}));
    clear_background(file, cells);
    return cells;
}

}  // namespace woodgrain::compiler::assets
