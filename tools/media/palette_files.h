// The console's colours in the files that paint programs load.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emu/console/console.h"

namespace woodgrain::tools {

// Such as ".gpl".
std::vector<std::string_view> palette_extensions();

// In the format that the file name's extension stands for; nothing if there is no such format.
std::optional<std::string> encode_palette(std::string_view file_name, emu::Tv tv);

}  // namespace woodgrain::tools
