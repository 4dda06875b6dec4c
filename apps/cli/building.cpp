#include "apps/cli/building.h"

#include <cstdlib>

#include "apps/cli/command_line.h"
#include "apps/cli/paths.h"
#include "support/disk.h"

namespace woodgrain::cli {
namespace {

std::vector<std::string> dpc_driver_paths() {
    std::vector<std::string> paths;
    if (const char* path = std::getenv("WOODGRAIN_DPC_DRIVER")) paths.emplace_back(path);
    if (const char* batari_basic = std::getenv("bB")) paths.push_back(join_path(batari_basic, "includes/DPCplus.arm"));
    return paths;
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
            .favours_size = flags.optimisation == "s",
            .silenced_warnings = flags.silenced_warnings,
            .dpc_driver = flags.dpc_driver.empty() ? std::nullopt : std::optional(read_file(flags.dpc_driver)),
            .dpc_driver_paths = dpc_driver_paths(),
            .definitions = flags.definitions,
            .tv = flags.tv};
}

}  // namespace woodgrain::cli
