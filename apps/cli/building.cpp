#include "apps/cli/building.h"

#include <cstdlib>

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

void add_build_flags(Command& command, BuildFlags& flags) {
    command.option("-I,--include", flags.include_folders, "Also look for included files here").placeholder("DIR");
    command.option("-O", flags.optimisation, "-O0 turns the optimiser off").one_of({"0", "1"});
    command.option("--no-warning", flags.silenced_warnings, "Switch off the warning that ends in [NAME]")
        .comma_separated()
        .one_of(compiler::warning_names())
        .placeholder("NAME");
    command.option("--dpc-driver", flags.dpc_driver, "The Harmony's driver, for DPC+ on a real console")
        .placeholder("FILE");
}

void refuse_assembly(const std::string& path) {
    if (!has_extension(path, ".asm")) return;
    throw InputError({.message = "this is assembly", .hint = "`woodgrain asm -f3` makes a ROM of it", .file = path});
}

compiler::Options compiler_options(const BuildFlags& flags) {
    return {.read_file = read_file_in_any_case,
            .include_folders = flags.include_folders,
            .optimises = flags.optimisation != "0",
            .silenced_warnings = flags.silenced_warnings,
            .dpc_driver = find_dpc_driver(flags.dpc_driver)};
}

}  // namespace woodgrain::cli
