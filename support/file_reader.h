// How the cores ask for files, so that they can work on an editor's buffers as well as on a disk.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace woodgrain {

// Gives a file's bytes, or nothing if there is no such file. May throw InputError. Paths are UTF-8.
using FileReader = std::function<std::optional<std::string>(const std::string& path)>;

// "" for a bare file name.
std::string folder_of(std::string_view path);

// `name` alone if it is absolute. Backslashes in it separate folders, as in sources written on Windows.
std::string join_path(std::string_view folder, std::string_view name);

// In either case.
bool has_extension(std::string_view path, std::string_view extension);
std::string replace_extension(std::string_view path, std::string_view extension);

}  // namespace woodgrain
