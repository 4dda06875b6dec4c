#include "compiler/assets/asset.h"

#include <fmt/core.h>

#include "support/diagnostics.h"

namespace woodgrain::compiler::animation {

Asset Asset::read(const Word& name, const FileReader& read_file) {
    const std::string path = join_path(folder_of(name.span.file->name()), name.text);
    std::optional<std::string> bytes;
    try {
        bytes = read_file(path);
    } catch (const InputError& error) {
        throw InputError(name.span, fmt::format("cannot read `{}`: {}", name.text, error.diagnostic().message));
    }
    if (!bytes) {
        throw InputError(name.span, fmt::format("there is no file `{}`", name.text),
                         path == name.text ? "" : fmt::format("it was sought at {}", path));
    }
    return {.name = name.text, .path = path, .bytes = std::move(*bytes), .wanted_at = name.span};
}

}  // namespace woodgrain::compiler::animation
