#include "apps/cli/building.h"

#include <cstdlib>

#include "apps/cli/command_line.h"
#include "apps/cli/paths.h"
#include "support/disk.h"

namespace woodgrain::cli {
namespace {

std::optional<std::string> find_dpc_driver(const std::string& named) {
    if (!named.empty()) return read_file(named);
    const char* batari_basic = std::getenv("bB");
    if (batari_basic == nullptr) return std::nullopt;
    return read_file_if_present(join_path(batari_basic, "includes/DPCplus.arm"));
}

}  // namespace

void check_input(const std::string& path) {
    if (path.empty()) throw UsageError("the file's name is empty");
    if (!is_folder(path) && (path_exists(path) || read_file_in_any_case(path))) return;
    throw InputError({.message = is_folder(path) ? "this is a folder, not a file" : "there is no such file",
                      .hint = did_you_mean(likely_file(path)),
                      .file = path});
}

compiler::Options compiler_options(const BuildFlags& flags) {
    return {.read_file = read_file_in_any_case,
            .include_folders = flags.include_folders,
            .optimises = flags.optimisation != "0",
            .silenced_warnings = flags.silenced_warnings,
            .dpc_driver = find_dpc_driver(flags.dpc_driver)};
}

}  // namespace woodgrain::cli
