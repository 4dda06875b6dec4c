// Art that was exported enlarged, with a square of the file's pixels for each of its own.
#pragma once

#include <optional>
#include <span>

#include "compiler/assets/asset.h"
#include "compiler/assets/image.h"

namespace woodgrain::compiler::assets {

// Shrinks the cells by `scale`, or else by the scale that they plainly have. Their background must be clear already.
void undo_scaling(const Asset& source, std::span<Image> cells, std::optional<int> scale);

}  // namespace woodgrain::compiler::assets
