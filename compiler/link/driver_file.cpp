#include "compiler/link/driver_file.h"

#include <fmt/core.h>

#include "support/text.h"

namespace woodgrain::compiler::link {

ChosenDriver choose_driver(const Driver& driver, const LinkOptions& options) {
    const auto accept = [&](const std::string& bytes, const std::string& path) -> ChosenDriver {
        if (bytes.size() != driver.filler.size() || bytes.find(driver.mark) == bytes.rfind(driver.mark)) {
            throw InputError({.message = fmt::format("that is not a {}, which has {} bytes and the text `{}` twice",
                                                     driver.name, driver.filler.size(), driver.mark),
                              .hint = fmt::format("batari Basic's is includes/{}", driver.file_name),
                              .file = path});
        }
        return {bytes, fmt::format("{}: included{}{}, so the ROM runs on a Harmony cartridge", driver.name,
                                   path.empty() ? "" : " from ", path)};
    };
    if (options.driver) return accept(*options.driver, "");
    std::vector<std::string> paths;
    for (const std::string& folder : options.assembler.include_folders)
        paths.push_back(join_path(folder, driver.file_name));
    paths.insert(paths.end(), options.driver_paths.begin(), options.driver_paths.end());
    for (const std::string& path : paths) {
        if (const auto bytes = options.assembler.read_file(path)) return accept(*bytes, path);
    }
    return {driver.filler,
            fmt::format("{}: filler, which serves emulators; for a Harmony cartridge, put {} beside the program",
                        driver.name, driver.file_name)};
}

}  // namespace woodgrain::compiler::link
