#pragma once

#include <string>

namespace woodgrain {

// The path with `/` between its parts, and without the `.` and `..` that can be taken out. It never looks at the disk.
std::string normal_path(const std::string& path);

}  // namespace woodgrain
