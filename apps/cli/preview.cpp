// `woodgrain preview`: a GIF of a program's animations, as the real kernel draws them in the emulator.
#include <fmt/core.h>

#include "apps/cli/building.h"
#include "apps/cli/capture.h"
#include "apps/cli/commands.h"
#include "apps/cli/file_checks.h"
#include "apps/cli/paths.h"
#include "apps/cli/terminal.h"
#include "compiler/driver/preview.h"
#include "support/disk.h"
#include "tools/media/gif.h"
#include "tools/media/phosphor.h"

namespace woodgrain::cli {
namespace {

struct PreviewOptions {
    std::string source;
    std::string animation;
    std::string output;
    bool sharp = false;
    BuildFlags build;
};

void film(const compiler::PreviewRom& shown, emu::Tv tv, bool is_sharp, tools::GifWriter& gif) {
    emu::Console console(shown.rom, {.tv = tv, .cartridge = shown.cartridge});
    tools::Phosphor phosphor;
    for (int frame = 0; frame < shown.frames; ++frame) {
        console.run_frame();
        phosphor.add(tools::frame_image(console));
        gif.add(is_sharp ? tools::frame_image(console) : phosphor.picture(), seconds_of_frame(console));
    }
}

ExitStatus make_preview(const PreviewOptions& options) {
    const std::string output = options.output.empty() ? replace_extension(options.source, ".gif") : options.output;
    if (!has_extension(output, ".gif")) throw UsageError("the file after -o must end in .gif");
    check_input(options.source);
    check_outputs({output}, {options.source});
    const compiler::Preview preview =
        compiler::compile_preview(options.source, options.animation, compiler_options(options.build));
    report_all(preview.diagnostics);
    if (preview.roms.empty()) return ExitStatus::failure;

    tools::GifWriter gif;
    for (const compiler::PreviewRom& shown : preview.roms)
        film(shown, preview.is_pal ? emu::Tv::pal : emu::Tv::ntsc, options.sharp, gif);
    write_file(output, gif.finish());
    for (const compiler::PreviewRom& shown : preview.roms)
        fmt::print("{}: {}\n", shown.animation, counted(shown.frames, "frame"));
    return ExitStatus::success;
}

}  // namespace

void add_preview_command(CommandLine& line) {
    const auto options = std::make_shared<PreviewOptions>();
    Command command = line.add("preview", "Make a GIF of a program's animations; no game loop is needed");
    command.argument("GAME.bas", options->source, "The program").required();
    command.argument("ANIMATION", options->animation, "The one to show (default: each in turn)");
    command.option("-o,--output", options->output, "The GIF to write (default: GAME.gif)").placeholder("FILE.gif");
    command.flag("--no-phosphor", options->sharp, "Show flicker as it is, without blending frames");
    add_build_flags(command, options->build);
    command.action([options] { return make_preview(*options); });
}

}  // namespace woodgrain::cli
