// PNG files in memory.
#pragma once

#include <string>
#include <string_view>

#include "tools/media/image.h"

namespace woodgrain::tools {

// Keeps each pixel's index.
std::string encode_png(const Image& image);

// An indexed file keeps its indices; any other is given a palette. Throws InputError, naming the file as `name`.
Image decode_png(std::string_view bytes, const std::string& name);

}  // namespace woodgrain::tools
