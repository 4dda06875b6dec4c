// Compares a frame with the picture that was saved for it.
#pragma once

#include <optional>
#include <string>

#include "tools/media/image.h"

namespace woodgrain::tools {

struct PictureDifference {
    std::string description;  // such as "2 pixels differ; the first, at x 45 on row 88, is $1E and was $00"
    Image picture;            // the frame in dim greys, with the pixels that differ in red
};

// Colour values are compared, so a snapshot outlives any change to the palette. If an editor or an optimiser has
// replaced the saved picture's palette, its colours are looked up in the palettes that releases have saved with.
// If both are only a part of the picture, `part` says where it lies.
std::optional<PictureDifference> compare_with_snapshot(const Image& frame, const Image& saved, Region part = {});

}  // namespace woodgrain::tools
