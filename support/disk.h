// Reading and writing whole files. Failures are InputErrors that name the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace woodgrain {

constexpr std::size_t largest_input_file = 32 << 20;

// A FileReader for the real file system.
std::optional<std::string> read_file_if_present(const std::string& path);
// A FileReader for sources written where names are the same in either case. An exact match comes first.
std::optional<std::string> read_file_in_any_case(const std::string& path);
std::string read_file(const std::string& path);

// Its first `size` bytes, however large the file is.
std::string read_start_of_file(const std::string& path, std::size_t size);

// Such as /dev/null, /dev/stdout or a pipe, which are written to rather than replaced.
bool is_device(const std::string& path);
// The file that writing to `path` would make or replace, which differs if `path` is a link.
std::string link_target(const std::string& path);

struct OutputFile {
    std::string path;
    std::string_view content;
};

// Writes all the files under temporary names before it renames any, so a full disk spoils none.
void write_files(std::span<const OutputFile> files);
void write_file(const std::string& path, std::string_view content);

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::span<const std::uint8_t> as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace woodgrain
