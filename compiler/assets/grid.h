// Cuts an image into equal cells, and notices when the art was laid out in some other way.
#pragma once

#include "compiler/assets/asset.h"
#include "compiler/assets/image.h"

namespace woodgrain::compiler::assets {

struct Grid {
    int rows = 1;
    int columns = 1;
    int count = 1;
};

// Left to right and then down. Pixels that are off are clear.
std::vector<Image> read_grid(const Asset& file, Grid grid);

}  // namespace woodgrain::compiler::assets
