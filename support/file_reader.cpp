#include "support/file_reader.h"

#include <algorithm>

namespace woodgrain {

std::string folder_of(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    if (slash == std::string_view::npos) return {};
    return std::string(path.substr(0, std::max<std::size_t>(slash, 1)));
}

std::string join_path(std::string_view folder, std::string_view name) {
    std::string path(name);
    std::replace(path.begin(), path.end(), '\\', '/');
    const bool is_absolute = path.starts_with('/') || (path.size() > 2 && path[1] == ':' && path[2] == '/');
    if (folder.empty() || is_absolute) return path;
    return std::string(folder) + (folder.ends_with('/') ? "" : "/") + path;
}

}  // namespace woodgrain
