#include "support/normal_path.h"

#include <filesystem>

namespace woodgrain {

std::string normal_path(const std::string& path) {
    const std::u8string normal =
        std::filesystem::path(std::u8string(path.begin(), path.end())).lexically_normal().generic_u8string();
    return {normal.begin(), normal.end()};
}

}  // namespace woodgrain
