// Turns rectangles of an image into pictures: which pixels are lit, and which TV colour each row of a strip gets.
#pragma once

#include <span>

#include "compiler/assets/png_image.h"
#include "compiler/features/animation/library.h"

namespace woodgrain::compiler::animation {

struct Rectangle {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

struct Cell {
    Rectangle in_image;
    // The whole cell's size, and where that rectangle lies in it. Only a trimmed frame is smaller than its cell.
    Rectangle whole;

    static Cell untrimmed(Rectangle in_image) { return {in_image, {0, 0, in_image.width, in_image.height}}; }
};

// The cells must lie within the image.
std::vector<Picture> read_cells(const Image& image, std::span<const Cell> cells, bool is_pal);

struct Grid {
    int rows = 1;
    int columns = 1;
    int count = 1;
};

// Throws InputError.
std::vector<Picture> read_grid(const Asset& png, Grid grid, bool is_pal);

}  // namespace woodgrain::compiler::animation
