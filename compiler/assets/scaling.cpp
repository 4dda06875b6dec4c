#include "compiler/assets/scaling.h"

#include <fmt/core.h>

#include <numeric>
#include <set>

namespace woodgrain::compiler::assets {
namespace {

// Fewer could all lie on a coarse grid by chance, as a plain box's do.
constexpr std::size_t fewest_edges = 5;
// Cells that would shrink to less are taken for chunky art.
constexpr int narrowest_cell = 5;
constexpr int widest_unscaled_cell = 8;

struct Coarseness {
    int square = 0;  // the largest that every cell is made of
    std::size_t edges = 0;
};

Coarseness measure(std::span<const Image> cells) {
    Coarseness found;
    std::set<int> columns;
    std::set<int> rows;
    for (const Image& cell : cells) {
        found.square = std::gcd(found.square, std::gcd(cell.width, cell.height));
        for (int y = 0; y < cell.height && found.square > 1; ++y) {
            for (int x = 0; x < cell.width; ++x) {
                if (x > 0 && cell.at(x, y) != cell.at(x - 1, y)) columns.insert(x);
                if (y > 0 && cell.at(x, y) != cell.at(x, y - 1)) rows.insert(y);
            }
        }
    }
    for (const std::set<int>* edges : {&columns, &rows}) {
        for (const int edge : *edges) found.square = std::gcd(found.square, edge);
        found.edges += edges->size();
    }
    return found;
}

int plain_scale(Coarseness found, int width) {
    if (found.edges < fewest_edges || width <= widest_unscaled_cell) return 1;
    for (int scale = found.square; scale > 1; --scale) {
        if (found.square % scale == 0 && width / scale >= narrowest_cell) return scale;
    }
    return 1;
}

}  // namespace

void undo_scaling(const Asset& source, std::span<Image> cells, std::optional<int> scale) {
    const Coarseness found = measure(cells);
    const int factor = scale.value_or(plain_scale(found, cells[0].width));
    if (found.square % factor != 0) source.fail(fmt::format("is not made of squares of {0} by {0} pixels", factor));
    if (factor == 1) return;
    for (Image& cell : cells) {
        Image shrunk = Image::blank(cell.width / factor, cell.height / factor);
        for (int y = 0; y < shrunk.height; ++y) {
            for (int x = 0; x < shrunk.width; ++x) shrunk.at(x, y) = cell.at(x * factor, y * factor);
        }
        cell = std::move(shrunk);
    }
}

}  // namespace woodgrain::compiler::assets
