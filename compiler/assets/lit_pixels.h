// Which pixels of an image are lit, and which are background.
#pragma once

#include <span>

#include "compiler/assets/asset.h"
#include "compiler/assets/image.h"

namespace woodgrain::compiler::assets {

// Leaves each pixel either wholly opaque or Pixel{}. The cells are the parts of `source` that are in use: if they
// have clear pixels those are the background, and otherwise a colour is. Fails where that would be a guess.
void clear_background(const Asset& source, std::span<Image> cells);

// Art for the console seldom has one, unless the second colour is its background.
bool has_row_of_two_colours(const Image& image);

}  // namespace woodgrain::compiler::assets
