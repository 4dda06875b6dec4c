#include "apps/cli/paths.h"

#include <algorithm>
#include <filesystem>

#include "support/diagnostics.h"
#include "support/disk.h"
#include "support/file_reader.h"
#include "support/text.h"

namespace woodgrain::cli {
namespace {

namespace fs = std::filesystem;

fs::path to_native(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string to_utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

[[noreturn]] void refuse_path(const std::string& path, const std::string& why) {
    throw InputError(Diagnostic::about_file(path, why));
}

// A program may spell a file's name in another case than the disk does. Only its content can be had then.
FileStamp stamp_in_any_case(const std::string& path) {
    try {
        const std::optional<std::string> content = read_file_in_any_case(path);
        return content ? FileStamp{.content = std::hash<std::string>()(*content)} : FileStamp{};
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace

std::string file_name_of(const std::string& path) {
    const fs::path native = to_native(path);
    return to_utf8((native.has_filename() ? native : native.parent_path()).filename());
}

std::string real_path(const std::string& path) {
    std::error_code problem;
    const fs::path real = fs::weakly_canonical(fs::absolute(to_native(path.empty() ? "." : path), problem), problem);
    return problem ? path : to_utf8(real);
}

std::string path_from(const std::string& folder, const std::string& path) {
    // The file itself may be a link, whose own name is the one to keep.
    const fs::path target = to_native(real_path(folder_of(path))) / to_native(path).filename();
    const fs::path relative = target.lexically_relative(to_native(real_path(folder)));
    return to_utf8(relative.empty() ? target : relative);
}

bool path_exists(const std::string& path) {
    std::error_code ignored;
    return fs::exists(to_native(path), ignored);
}

bool is_folder(const std::string& path) {
    std::error_code ignored;
    return fs::is_directory(to_native(path), ignored);
}

std::vector<std::string> file_names_in(const std::string& folder) {
    std::vector<std::string> names;
    std::error_code problem;
    for (fs::directory_iterator entry(to_native(folder.empty() ? "." : folder), problem), end; !problem && entry != end;
         entry.increment(problem)) {
        if (!is_folder(to_utf8(entry->path()))) names.push_back(to_utf8(entry->path().filename()));
    }
    std::ranges::sort(names);
    return names;
}

std::string likely_file(const std::string& path) {
    for (const std::string& guess : {path + ".bas", join_path(path, file_name_of(real_path(path)) + ".bas")}) {
        if (path_exists(guess)) return guess;
    }
    const std::vector<std::string> files = file_names_in(folder_of(path));
    const std::string nearest =
        nearest_word(file_name_of(path), std::vector<std::string_view>(files.begin(), files.end()));
    return nearest.empty() ? "" : join_path(folder_of(path), nearest);
}

std::vector<std::string> files_under(const std::string& folder, std::string_view extension) {
    std::vector<std::string> files;
    std::error_code problem;
    for (fs::recursive_directory_iterator entry(to_native(folder), problem), end; !problem && entry != end;
         entry.increment(problem)) {
        const std::string path = to_utf8(entry->path());
        if (to_utf8(entry->path().filename()).starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (has_extension(path, extension) && !is_folder(path)) {
            files.push_back(path.starts_with("./") ? path.substr(2) : path);
        }
    }
    if (problem) refuse_path(folder, "cannot search this folder: " + problem.message());
    std::ranges::sort(files);
    return files;
}

bool is_empty_folder(const std::string& path) {
    std::error_code ignored;
    return is_folder(path) && fs::is_empty(to_native(path), ignored);
}

void make_folders(const std::string& folder) {
    std::error_code problem;
    fs::create_directories(to_native(folder), problem);
    if (problem) refuse_path(folder, "cannot make this folder: " + problem.message());
}

void remove_if_present(const std::string& path) {
    std::error_code problem;
    if (path_exists(path)) fs::remove(to_native(path), problem);
    if (problem) refuse_path(path, "cannot remove this file: " + problem.message());
}

FileStamp stamp_of(const std::string& path) {
    if (!path_exists(path)) return stamp_in_any_case(path);
    std::error_code ignored;
    return {fs::last_write_time(to_native(path), ignored).time_since_epoch().count(),
            fs::file_size(to_native(path), ignored)};
}

}  // namespace woodgrain::cli
