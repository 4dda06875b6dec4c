// ROMs are often passed round in zip files, beside a manual and a label.
#pragma once

#include <string>
#include <string_view>

namespace woodgrain::tools {

bool is_zip(std::string_view bytes);

// The one ROM in the archive. Throws InputError, naming `path`, if it is damaged or holds none or several.
std::string unzip_rom(std::string_view archive, const std::string& path);

}  // namespace woodgrain::tools
