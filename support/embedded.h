// Files compiled into the executable by woodgrain_embed() in CMake.
#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace woodgrain {

struct EmbeddedFile {
    std::string_view name;  // relative to the embedded folder, with forward slashes
    std::string_view content;
};

inline std::optional<std::string_view> find_embedded(std::span<const EmbeddedFile> files, std::string_view name) {
    for (const EmbeddedFile& file : files) {
        if (file.name == name) return file.content;
    }
    return std::nullopt;
}

}  // namespace woodgrain
