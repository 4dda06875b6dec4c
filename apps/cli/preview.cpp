// `woodgrain preview`: a GIF of a program's animations, as the real kernel draws them in the emulator.
#include <memory>

#include "apps/cli/building.h"
#include "apps/cli/commands.h"
#include "apps/cli/options.h"
#include "apps/cli/outputs.h"
#include "apps/cli/paths.h"
#include "apps/cli/terminal.h"
#include "tools/session/loader.h"
#include "tools/session/preview.h"

namespace woodgrain::cli {
namespace {

struct PreviewOptions {
    std::string source;
    std::string animation;
    std::string output;
    bool sharp = false;
    bool force = false;
    BuildFlags build;
};

ExitStatus make_preview(const PreviewOptions& options) {
    const std::string output = options.output.empty() ? replace_extension(options.source, ".gif") : options.output;
    if (!has_extension(output, ".gif")) throw UsageError("the file after -o must end in .gif");
    check_input(options.source);
    Outputs outputs(options.force);
    outputs.add(output, OutputKind::clip);
    const tools::Loader loader(compiler_options(options.build));
    const compiler::Preview preview =
        compiler::compile_preview(options.source, options.animation, loader.compiler_options());
    report_all(preview.diagnostics);
    if (preview.roms.empty()) return ExitStatus::failure;

    outputs.protect(loader.files_read());
    outputs.write(tools::Files{{output, tools::film_preview(preview, options.sharp)}});
    for (const compiler::PreviewRom& shown : preview.roms)
        print_line(shown.animation + ": " + counted(shown.frames, "frame"));
    return ExitStatus::success;
}

}  // namespace

Action define_preview(CLI::App& command) {
    const auto options = std::make_shared<PreviewOptions>();
    command.description("Make a GIF of a program's animations; no game loop is needed");
    command.add_option("GAME.bas", options->source, "The program")->type_name("")->required();
    command.add_option("ANIMATION", options->animation, "The one to show (default: each in turn)")->type_name("");
    command.add_option("-o,--output", options->output, "The GIF to write (default: GAME.gif)")->type_name("FILE.gif");
    command.add_flag("--no-phosphor", options->sharp, "Show flicker as it is, without blending frames");
    add_force_flag(command, options->force);
    add_build_flags(command, options->build);
    return [options] { return make_preview(*options); };
}

}  // namespace woodgrain::cli
