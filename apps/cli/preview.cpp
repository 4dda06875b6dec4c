// `woodgrain preview`: a GIF of a program's animations, or a WAV of its sounds and tunes, made in the emulator.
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
    std::string name;
    std::string output;
    bool sharp = false;
    bool force = false;
    BuildFlags build;
};

compiler::PreviewOf subject_of(const std::string& output) {
    if (output.empty()) return compiler::PreviewOf::either;
    if (has_extension(output, ".gif")) return compiler::PreviewOf::pictures;
    if (has_extension(output, ".wav")) return compiler::PreviewOf::sounds;
    throw UsageError("the file after -o must end in .gif or .wav");
}

ExitStatus make_preview(const PreviewOptions& options) {
    const compiler::PreviewOf subject = subject_of(options.output);
    check_input(options.source);
    const tools::Loader loader(compiler_options(options.build));
    const compiler::Preview preview =
        compiler::compile_preview(options.source, options.name, loader.compiler_options(), subject);
    report_all(preview.diagnostics);
    if (preview.roms.empty()) return ExitStatus::failure;

    const std::string output =
        options.output.empty() ? replace_extension(options.source, preview.is_heard ? ".wav" : ".gif") : options.output;
    Outputs outputs(options.force);
    outputs.add(output, preview.is_heard ? OutputKind::sound : OutputKind::clip);
    outputs.protect(loader.files_read());
    outputs.write(tools::Files{
        {output, preview.is_heard ? tools::record_preview(preview) : tools::film_preview(preview, options.sharp)}});
    for (const compiler::PreviewRom& shown : preview.roms)
        print_line(shown.animation + ": " + counted(shown.frames, "frame"));
    return ExitStatus::success;
}

}  // namespace

Action define_preview(CLI::App& command) {
    const auto options = std::make_shared<PreviewOptions>();
    command.description(
        "Make a GIF of a program's animations, screens or maps, or a WAV of its sounds; no game loop is needed");
    command.add_option("GAME.bas", options->source, "The program")->type_name("")->required();
    command.add_option("NAME", options->name, "The animation, screen, map, sound or tune (default: each in turn)")
        ->type_name("");
    command.add_option("-o,--output", options->output, "The .gif or .wav to write (default: GAME.gif or GAME.wav)")
        ->type_name("FILE");
    command.add_flag("--no-phosphor", options->sharp, "Show flicker as it is, without blending frames");
    add_force_flag(command, options->force);
    add_build_flags(command, options->build);
    return [options] { return make_preview(*options); };
}

}  // namespace woodgrain::cli
