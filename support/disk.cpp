#include "support/disk.h"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>
#include <system_error>
#include <vector>

#include "support/diagnostics.h"
#include "support/text.h"

namespace woodgrain {
namespace {

namespace fs = std::filesystem;

fs::path native_path(const std::string& utf8) { return std::u8string(utf8.begin(), utf8.end()); }

[[noreturn]] void fail(const std::string& path, std::string_view action, std::error_code why) {
    throw InputError(Diagnostic::about_file(path, fmt::format("cannot {} this file: {}", action, why.message())));
}

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

std::string utf8_of(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

// Of several that differ only in case, the first in order, so that the choice is the same on every machine.
std::optional<fs::path> entry_in_any_case(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const std::string wanted = utf8_of(name);
    std::optional<fs::path> found;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const fs::path candidate = entry->path().filename();
        if (!equals_ignoring_case(utf8_of(candidate), wanted)) continue;
        if (!found || folder / candidate < *found) found = folder / candidate;
    }
    return found;
}

// A file written beside its destination, and removed unless it is put in place.
class StagedFile {
public:
    explicit StagedFile(const OutputFile& file) : name_(file.path), destination_(native_path(link_target(file.path))) {
        std::error_code ignored;
        if (fs::is_directory(destination_, ignored))
            fail(name_, "write", std::make_error_code(std::errc::is_a_directory));
        if (!is_device(name_)) {
            temporary_ = destination_.parent_path() / fmt::format(".woodgrain-{:08x}.tmp", std::random_device()());
        }
        errno = 0;
        std::ofstream stream(temporary_.empty() ? native_path(name_) : temporary_, std::ios::binary | std::ios::app);
        stream.write(file.content.data(), static_cast<std::streamsize>(file.content.size()));
        stream.close();
        if (stream) return;
        const std::error_code why = last_error();
        discard();
        fail(name_, "write", why);
    }
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile() { discard(); }

    void put_in_place() {
        std::error_code why;
        if (!temporary_.empty()) fs::rename(temporary_, destination_, why);
        if (why) fail(name_, "write", why);
        temporary_.clear();
    }

private:
    void discard() noexcept {
        std::error_code ignored;
        if (!temporary_.empty()) fs::remove(temporary_, ignored);
    }

    std::string name_;
    fs::path destination_;
    fs::path temporary_;
};

}  // namespace

std::optional<std::string> read_file_if_present(const std::string& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(native_path(path), ignored);
    if (!fs::exists(status) || fs::is_directory(status)) return std::nullopt;
    errno = 0;
    std::ifstream stream(native_path(path), std::ios::binary);
    if (!stream) fail(path, "read", last_error());
    std::string content;
    std::array<char, 1 << 16> block;
    while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
        content.append(block.data(), static_cast<std::size_t>(stream.gcount()));
        if (content.size() > largest_input_file) {
            throw InputError(Diagnostic::about_file(
                path, fmt::format("this file is larger than the limit of {} MB", largest_input_file >> 20)));
        }
    }
    if (stream.bad()) fail(path, "read", last_error());
    return content;
}

std::optional<std::string> read_file_in_any_case(const std::string& path) {
    if (auto content = read_file_if_present(path)) return content;
    fs::path found;
    for (const fs::path& name : native_path(path)) {
        const std::optional<fs::path> entry = entry_in_any_case(found, name);
        if (!entry) return std::nullopt;
        found = *entry;
    }
    return read_file_if_present(utf8_of(found));
}

std::string read_file(const std::string& path) {
    if (auto content = read_file_if_present(path)) return std::move(*content);
    std::error_code ignored;
    const bool is_folder = fs::is_directory(native_path(path), ignored);
    throw InputError(
        Diagnostic::about_file(path, is_folder ? "this is a folder, not a file" : "there is no such file"));
}

std::string read_start_of_file(const std::string& path, std::size_t size) {
    errno = 0;
    std::ifstream stream(native_path(path), std::ios::binary);
    if (!stream) fail(path, "read", last_error());
    std::string start(size, '\0');
    stream.read(start.data(), static_cast<std::streamsize>(size));
    start.resize(static_cast<std::size_t>(stream.gcount()));
    return start;
}

bool is_device(const std::string& path) {
    std::error_code ignored;
    // The standard streams lead to ordinary files when they are redirected.
    return fs::is_other(native_path(path), ignored) || is_one_of(path, {"/dev/stdout", "/dev/stderr"}) ||
           path.starts_with("/dev/fd/");
}

std::string link_target(const std::string& path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    fs::path target = native_path(path);
    for (int links = 0; fs::is_symlink(target, ignored); ++links) {
        if (links == most_links) fail(path, "write", std::make_error_code(std::errc::too_many_symbolic_link_levels));
        target = target.parent_path() / fs::read_symlink(target, ignored);
    }
    return utf8_of(target);
}

void write_files(std::span<const OutputFile> files) {
    std::vector<std::optional<StagedFile>> staged(files.size());
    for (std::size_t i = 0; i < files.size(); ++i) staged[i].emplace(files[i]);
    for (auto& file : staged) file->put_in_place();
}

void write_file(const std::string& path, std::string_view content) { StagedFile({path, content}).put_in_place(); }

}  // namespace woodgrain
