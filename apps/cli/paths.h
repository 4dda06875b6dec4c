// Paths and folders. Paths are UTF-8, with forward slashes; failures are InputErrors.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/file_reader.h"

namespace woodgrain::cli {

std::string file_name_of(const std::string& path);
// The way to `path` from `folder`, or an absolute path if there is none.
std::string path_from(const std::string& folder, const std::string& path);
// The same for every path to one file.
std::string real_path(const std::string& path);

bool path_exists(const std::string& path);
bool is_folder(const std::string& path);
bool is_empty_folder(const std::string& path);
// Sorted; none if the folder cannot be read.
std::vector<std::string> file_names_in(const std::string& folder);
// What a mistaken name may have meant, or "". `hop` may mean hop.bas or hop/hop.bas.
std::string likely_file(const std::string& path);
// Sorted. Hidden files and folders are passed over, and links to folders are not followed.
std::vector<std::string> files_under(const std::string& folder, std::string_view extension);

void make_folders(const std::string& folder);
void remove_if_present(const std::string& path);

// Differs whenever the file has been saved, made or removed.
struct FileStamp {
    std::int64_t modified = 0;
    std::uintmax_t content = 0;  // its size, or a hash

    bool operator==(const FileStamp&) const = default;
};
FileStamp stamp_of(const std::string& path);

}  // namespace woodgrain::cli
