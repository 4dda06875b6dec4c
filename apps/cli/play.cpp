#include "apps/cli/play.h"

#include <fmt/core.h>

#include "apps/cli/file_checks.h"
#include "apps/cli/paths.h"
#include "emu/cart/load_cartridge.h"
#include "support/disk.h"
#include "support/file_reader.h"
#include "support/text.h"
#include "tools/input/script_text.h"
#include "tools/regress/comparison.h"

namespace woodgrain::cli {
namespace {

emu::ConsoleOptions console_options_of(const PlayOptions& options) {
    emu::ConsoleOptions console{.cartridge = options.cartridge, .seed = options.seed};
    if (!options.tv.empty()) console.tv = options.tv == "pal" ? emu::Tv::pal : emu::Tv::ntsc;
    return console;
}

std::string cartridge_help() {
    std::string help = "The cartridge type (default: detected):";
    constexpr int names_in_a_row = 11;
    int count = 0;
    for (const std::string_view name : emu::cartridge_names()) {
        help += fmt::format("{}{}", count++ % names_in_a_row == 0 ? '\n' : ' ', name);
    }
    return help;
}

std::optional<Play> load_play(const PlayOptions& options, LoadLog& log) {
    std::optional<Game> game = load_game(options.game, log);
    if (!game) return std::nullopt;
    return Play{std::move(*game), console_options_of(options)};
}

SourceFile read_script_file(const std::string& path, LoadLog& log) {
    log.files.push_back(path);
    check_input(path);
    return {path, decode_text(read_file(path))};
}

std::optional<Play> play_of_test(const std::string& path, const PlayOptions& overrides, LoadLog& log) {
    const SourceFile file = read_script_file(path, log);
    const tools::TestFile test = tools::parse_test(file, log.diagnostics);
    return log.diagnostics.has_errors() ? std::nullopt : prepare_test_play(test, overrides, log);
}

std::optional<Play> play_of_options(PlayOptions options, LoadLog& log) {
    if (has_extension(options.game.path, ".wgtest")) {
        if (!options.input.empty()) throw UsageError("a .wgtest file has its own input, so --input cannot be added");
        std::swap(options.input, options.game.path);
    }
    if (has_extension(options.input, ".wgtest")) return play_of_test(options.input, options, log);
    std::optional<Play> play = load_play(options, log);
    if (play && !options.input.empty()) {
        play->script = tools::parse_input_script(read_script_file(options.input, log), log.diagnostics);
    }
    return log.diagnostics.has_errors() ? std::nullopt : std::move(play);
}

}  // namespace

void add_play_options(Command& command, PlayOptions& options, const std::string& game_help) {
    command.argument("GAME", options.game.path, game_help).required();
    command.option("--input", options.input, "Take the controls from an input script or a .wgtest file")
        .placeholder("FILE");
    command.option("--tv", options.tv, "The TV standard (default: detected)").one_of({"ntsc", "pal"});
    command.option("--cart", options.cartridge, cartridge_help()).placeholder("TYPE");
    command.option("--seed", options.seed, "Randomise power-on RAM, registers, timer and bank");
    add_build_flags(command, options.game.flags);
}

void Play::run_frame(emu::Console& running) const {
    const tools::FrameNumber frame = running.frame_number() + 1;
    try {
        tools::play_frame(running, script);
    } catch (const emu::EmulationError& error) {
        throw InputError(describe_crash(error, frame));
    }
}

std::optional<Play> prepare_play(const PlayOptions& options, LoadLog& log) {
    try {
        return play_of_options(options, log);
    } catch (const InputError& error) {
        log.diagnostics.add(error.diagnostic());
        return std::nullopt;
    }
}

std::optional<Play> prepare_test_play(const tools::TestFile& test, PlayOptions overrides, LoadLog& log) {
    const std::string folder = folder_of(test.game.file->name());
    GameSource& game = overrides.game;
    if (game.path.empty()) {
        game.path = join_path(folder, test.game.text());
        if (!path_exists(game.path)) {
            log.files.push_back(game.path);
            log.diagnostics.error(test.game, fmt::format("there is no file {}", game.path),
                                  "the name is relative to the test's folder");
            return std::nullopt;
        }
    }
    for (const Span include : test.include_folders)
        game.flags.include_folders.push_back(join_path(folder, include.text()));
    if (overrides.cartridge.empty()) overrides.cartridge = test.cartridge.text();
    if (!overrides.seed) overrides.seed = test.seed;

    std::optional<Play> play = load_play(overrides, log);
    if (!play) return std::nullopt;
    if (!play->console.tv) play->console.tv = test.tv;
    play->test_frames = test.frames;
    // No `set` line may name a pixel, so the picture's height does not matter here.
    play->script = tools::script_of(test, tools::ProbeResolver(play->game.symbols, emu::Tv::pal), log.diagnostics);
    return log.diagnostics.has_errors() ? std::nullopt : std::move(play);
}

}  // namespace woodgrain::cli
