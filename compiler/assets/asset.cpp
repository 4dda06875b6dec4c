#include "compiler/assets/asset.h"

#include <fmt/core.h>

#include "support/diagnostics.h"

namespace woodgrain::compiler::assets {

Asset Asset::read(const std::string& name, Span wanted_at, const FileReader& read_file) {
    const std::string path = join_path(folder_of(wanted_at.file->name()), name);
    std::optional<std::string> bytes;
    try {
        bytes = read_file(path);
    } catch (const InputError& error) {
        throw InputError(wanted_at, fmt::format("cannot read `{}`: {}", name, error.diagnostic().message));
    }
    if (!bytes) {
        throw InputError(wanted_at, fmt::format("there is no file `{}`", name),
                         path == name ? "" : fmt::format("it was sought at {}", path));
    }
    return {.name = name, .path = path, .bytes = std::move(*bytes), .wanted_at = wanted_at};
}

void Asset::fail(const std::string& problem, const std::string& hint) const {
    throw InputError(wanted_at, fmt::format("`{}` {}", name, problem), hint);
}

}  // namespace woodgrain::compiler::assets
