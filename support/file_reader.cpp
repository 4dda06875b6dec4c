#include "support/file_reader.h"

#include <algorithm>

#include "support/text.h"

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

bool has_extension(std::string_view path, std::string_view extension) {
    return path.size() >= extension.size() &&
           equals_ignoring_case(path.substr(path.size() - extension.size()), extension);
}

std::string replace_extension(std::string_view path, std::string_view extension) {
    const std::size_t name = path.rfind('/') + 1;
    const std::size_t dot = path.rfind('.');
    return std::string(path.substr(0, dot > name ? dot : path.size())).append(extension);
}

}  // namespace woodgrain
