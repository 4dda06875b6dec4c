#include "tools/session/loader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/driver/type_notes.h"
#include "support/text.h"
#include "tools/input/script_text.h"
#include "tools/media/zipped_rom.h"
#include "tools/session/compiled_game.h"

namespace woodgrain::tools {
namespace {

std::vector<compiler::OutsideWrite> writes_of(const TestFile& test) {
    std::vector<compiler::OutsideWrite> writes;
    for (const TestFile::Assignment& assignment : test.assignments) {
        const Operand& place = assignment.place;
        const int index = place.index.value_or(0);
        if (const auto* name = std::get_if<Operand::Name>(&place.base)) {
            writes.push_back({std::string(name->name.text()), index});
            if (name->member) writes.push_back({std::string(name->member->text()), index});
        } else if (const auto* address = std::get_if<Operand::Number>(&place.base)) {
            writes.push_back({"", static_cast<int>(std::clamp(address->value, 0.0, 65535.0)) + index});
        }
    }
    return writes;
}

emu::Tv tv_of(const compiler::Result& result) {
    return !result.is_pal ? emu::Tv::ntsc : result.is_pal60 ? emu::Tv::pal60 : emu::Tv::pal;
}

// The request's choices stand.
void plug_in_for_script(Play& play, const InputScript& script) {
    for (std::size_t port = 0; port < play.console.ports.size(); ++port) {
        if (!play.console.ports[port]) play.console.ports[port] = script.ports[port];
    }
}

}  // namespace

bool is_generated_assembly(std::string_view start) {
    constexpr std::size_t longest_heading = 4096;
    const std::string text = decode_text(start.substr(0, longest_heading));
    for (const std::string_view line : split_lines(text)) {
        if (line.empty()) continue;
        return line.starts_with("; ---- ") && line.find(", compiled by woodgrain;") != std::string_view::npos;
    }
    return false;
}

void refuse_assembly(const std::string& path) {
    if (!has_extension(path, ".asm")) return;
    throw InputError({.message = "this is assembly", .hint = "`woodgrain asm -f3` makes a ROM of it", .file = path});
}

Loader::Loader(compiler::Options options) : options_(std::move(options)) {
    options_.read_file = [this, read_file = options_.read_file](const std::string& path) -> std::optional<std::string> {
        files_sought_.push_back(path);
        std::optional<std::string> bytes = read_file(path);
        if (!bytes || is_generated_assembly(*bytes)) return std::nullopt;
        files_read_.push_back(path);
        return bytes;
    };
}

template <typename Load>
std::optional<Play> Loader::attempt(Load load) {
    try {
        std::optional<Play> play = load();
        if (!diagnostics_.has_errors()) return play;
    } catch (const InputError& error) {
        diagnostics_.add(error.diagnostic());
    }
    return std::nullopt;
}

std::optional<Play> Loader::load_play(PlayRequest request) {
    return attempt([&] { return play_of_request(std::move(request)); });
}

std::optional<Play> Loader::load_test_play(const TestFile& test, PlayRequest overrides) {
    return attempt([&] { return play_of_test(test, std::move(overrides)); });
}

SourceFile Loader::read_text(const std::string& path) const { return {path, decode_text(read(path))}; }

std::string Loader::read(const std::string& path) const {
    if (std::optional<std::string> bytes = options_.read_file(path)) return std::move(*bytes);
    throw InputError(Diagnostic::about_file(path, "there is no such file"));
}

Game Loader::read_rom(const std::string& path) const {
    refuse_assembly(path);
    std::string bytes = read(path);
    if (is_zip(bytes)) bytes = unzip_rom(bytes, path);
    Game game{path, {bytes.begin(), bytes.end()}};
    if (const auto symbols = options_.read_file(replace_extension(path, ".sym"))) {
        game.symbols = parse_symbol_file(*symbols);
        add_variables(compiler::read_type_notes(decode_text(*symbols)), game.symbols);
    }
    return game;
}

std::optional<Game> Loader::build_game(const std::string& path, const compiler::Options& options) {
    const compiler::Result result = compiler::compile(path, options);
    for (const Diagnostic& diagnostic : result.diagnostics) diagnostics_.add(diagnostic);
    if (!result.succeeded) return std::nullopt;
    return Game{.path = path,
                .rom = result.rom,
                .symbols = game_symbols(result),
                .include_folders = options.include_folders,
                .definitions = options.definitions,
                .converted_tv = options.tv,
                .tv = tv_of(result),
                .cartridge = result.cartridge,
                .code = code_map(result),
                .checks = result.checks,
                .streams = result.streams};
}

std::optional<Play> Loader::load_game(const PlayRequest& request, const compiler::Options& options) {
    if (!options.tv.empty() && !names_program(request.game))
        throw InputError(
            {.message = "this is a ROM, which can't be converted", .hint = "name its .bas file", .file = request.game});
    std::optional<Game> game = names_program(request.game) ? build_game(request.game, options) : read_rom(request.game);
    if (!game) return std::nullopt;
    return Play{std::move(*game), request.console};
}

std::optional<Play> Loader::play_of_request(PlayRequest request) {
    if (has_extension(request.game, ".wgtest")) request.input = std::exchange(request.game, {});
    if (has_extension(request.input, ".wgtest")) {
        const SourceFile file = read_text(request.input);
        const TestFile test = parse_test(file, diagnostics_);
        return diagnostics_.has_errors() ? std::nullopt : play_of_test(test, request);
    }
    if (!options_.definitions.empty() && !names_program(request.game))
        throw InputError(
            {.message = "this is a ROM, which -D can't change", .hint = "name its .bas file", .file = request.game});
    std::optional<Play> play = load_game(request, options_);
    if (play && !request.input.empty()) play->script = parse_input_script(read_text(request.input), diagnostics_);
    if (play) plug_in_for_script(*play, play->script);
    return play;
}

std::optional<Play> Loader::play_of_test(const TestFile& test, PlayRequest request) {
    const std::string folder = folder_of(test.game.file->name());
    if (request.game.empty()) {
        request.game = join_path(folder, test.game.text());
        if (!options_.read_file(request.game)) {
            throw InputError(test.game, fmt::format("there is no file {}", request.game),
                             "the name is relative to the test's folder");
        }
    }
    if (!test.definitions.empty() && !names_program(request.game))
        throw InputError(test.definitions[0], "this test's game is a ROM, which `define` can't change",
                         "name its .bas file");
    compiler::Options options = options_;
    for (const Span include : test.include_folders)
        options.include_folders.push_back(join_path(folder, include.text()));
    // The command line's come last, and so win.
    for (const Span definition : test.definitions)
        options.definitions.emplace(options.definitions.end() - std::ssize(options_.definitions), definition.text());
    std::ranges::move(writes_of(test), std::back_inserter(options.outside_writes));
    if (options.tv.empty() && test.converted_tv) options.tv = emu::name_of(*test.converted_tv);
    if (request.console.cartridge.empty()) request.console.cartridge = test.cartridge.text();
    if (!request.console.seed) request.console.seed = test.seed;
    if (!request.console.tv) request.console.tv = test.tv;
    request.console.charge_arm_time = true;

    std::optional<Play> play = load_game(request, options);
    if (!play) return std::nullopt;
    plug_in_for_script(*play, test.input);
    if (!test.waits.empty()) {
        emu::Console console = play->power_on();
        play->schedule = Schedule(test, ProbeResolver(play->game.symbols, console.tv()), console);
    }
    play->test_frames = play->schedule.length(test);
    // No `set` line may name a pixel, so the picture's height does not matter here.
    play->script = script_of(test, ProbeResolver(play->game.symbols, emu::Tv::pal), diagnostics_, play->schedule);
    return play;
}

}  // namespace woodgrain::tools
