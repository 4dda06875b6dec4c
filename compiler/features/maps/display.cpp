#include "compiler/features/maps/display.h"

namespace woodgrain::compiler::maps {

bound::Playfield playfield_block(const Map& map, int left, int top, int columns, int rows) {
    bound::Playfield block;
    for (int row = 0; row < rows; ++row) block.rows.push_back({map.blocks(left, top + row, columns), map.name.span});
    return block;
}

}  // namespace woodgrain::compiler::maps
