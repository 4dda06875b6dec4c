// `woodgrain palette`: the console's colours, for paint programs.
#include <fmt/format.h>

#include <map>
#include <memory>

#include "apps/cli/commands.h"
#include "apps/cli/options.h"
#include "apps/cli/outputs.h"
#include "apps/cli/terminal.h"
#include "tools/media/palette_files.h"

namespace woodgrain::cli {
namespace {

struct PaletteOptions {
    std::vector<std::string> files;
    std::string tv = "ntsc";
    bool force = false;
};

std::string listed_palette_extensions() { return fmt::format("{}", fmt::join(tools::palette_extensions(), ", ")); }

ExitStatus write_palettes(PaletteOptions options) {
    if (options.files.empty()) options.files.push_back(fmt::format("atari-2600-{}.gpl", options.tv));
    Outputs outputs(options.force);
    std::map<std::string, std::string> contents;
    for (const std::string& file : options.files) {
        const auto palette = tools::encode_palette(file, options.tv == "pal" ? emu::Tv::pal : emu::Tv::ntsc);
        if (!palette) {
            throw UsageError(fmt::format("the name {} must end in one of {}", file, listed_palette_extensions()));
        }
        outputs.add(file, OutputKind::palette);
        contents[file] = *palette;
    }
    outputs.write(contents);
    for (const std::string& file : options.files) print_line("wrote " + file);
    return ExitStatus::success;
}

}  // namespace

Action define_palette(CLI::App& command) {
    const auto options = std::make_shared<PaletteOptions>();
    command.description("Write the console's colours as a palette for a paint program");
    command
        .add_option(
            "FILE,-o,--output", options->files,
            fmt::format("Its ending picks the format: {} (default: atari-2600-TV.gpl)", listed_palette_extensions()))
        ->type_name("");
    command.add_option("--tv", options->tv, "The TV standard (default: ntsc)")
        ->transform(one_of({"ntsc", "pal"}))
        ->type_name("ntsc|pal");
    add_force_flag(command, options->force);
    return [options] { return write_palettes(*options); };
}

}  // namespace woodgrain::cli
