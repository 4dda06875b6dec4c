#include "apps/cli/game.h"

#include <fmt/core.h>

#include "apps/cli/compiled_game.h"
#include "apps/cli/file_checks.h"
#include "apps/cli/paths.h"
#include "support/disk.h"
#include "support/text.h"
#include "tools/input/script_text.h"

namespace woodgrain::cli {
namespace {

Game read_rom(const GameSource& source, LoadLog& log) {
    refuse_assembly(source.path);
    const std::string symbol_path = replace_extension(source.path, ".sym");
    log.files.push_back(symbol_path);
    const std::string bytes = read_file(source.path);
    Game game{source, {bytes.begin(), bytes.end()}};
    if (const auto symbols = read_file_if_present(symbol_path)) game.symbols = tools::parse_symbol_file(*symbols);
    return game;
}

std::optional<Game> build_game(const GameSource& source, LoadLog& log) {
    compiler::Options options = compiler_options(source.flags);
    options.read_file = [&log, read = options.read_file](const std::string& path) {
        log.files.push_back(path);
        return read(path);
    };
    compiler::Result result = compiler::compile(source.path, options);
    for (const Diagnostic& diagnostic : result.diagnostics) log.diagnostics.add(diagnostic);
    if (!result.succeeded) return std::nullopt;
    return Game{.source = source,
                .rom = result.rom,
                .symbols = game_symbols(result),
                .tv = result.is_pal ? emu::Tv::pal : emu::Tv::ntsc,
                .cartridge = result.cartridge,
                .code = code_map(result)};
}

std::string no_frame_hint(const Game& game, std::int64_t frame, const emu::Controls& held) {
    if (!tools::is_pressing(held)) return game.source.is_basic() ? "does a loop lack a `drawscreen`?" : "";
    return fmt::format("if the game waits for a release without drawing, give the input as `{} {} then -`", frame,
                       tools::format_controls(held));
}

}  // namespace

bool GameSource::is_basic() const {
    return has_extension(path, ".bas") || has_extension(path, ".bb") || has_extension(path, ".txt");
}

std::optional<Game> load_game(const GameSource& source, LoadLog& log) {
    try {
        log.files.push_back(source.path);
        check_input(source.path);
        return source.is_basic() ? build_game(source, log) : read_rom(source, log);
    } catch (const InputError& error) {
        log.diagnostics.add(error.diagnostic());
        return std::nullopt;
    }
}

emu::Console power_on(const Game& game, emu::ConsoleOptions options) {
    if (!options.tv) options.tv = game.tv;
    if (options.cartridge.empty()) options.cartridge = game.cartridge;
    try {
        return emu::Console(game.rom, options);
    } catch (const InputError& error) {
        Diagnostic diagnostic = error.diagnostic();
        diagnostic.file = game.source.path;
        if (!game.source.is_basic() && !looks_binary(decode_text(as_text(game.rom)))) {
            diagnostic.hint = "this is text; a program's name must end in .bas, and a test's in .wgtest";
        }
        throw InputError(diagnostic);
    }
}

Diagnostic describe_crash(const Game& game, const emu::EmulationError& error, std::int64_t frame,
                          const emu::Controls& held) {
    Diagnostic diagnostic = Diagnostic::about_file(game.source.path, fmt::format("frame {}: {}", frame, error.what()));
    if (error.kind() == emu::EmulationError::Kind::no_frame) diagnostic.hint = no_frame_hint(game, frame, held);
    const auto index = game.code.line_at({error.bank(), error.address()});
    if (!index || (error.address() & 0x1000) == 0) return diagnostic;
    const tools::CodeMap::Line& line = game.code.lines[*index];
    diagnostic.file = line.file;
    diagnostic.line = line.number;
    diagnostic.source_line = line.text;
    diagnostic.column = static_cast<int>(std::min(line.text.find_first_not_of(" \t"), line.text.size())) + 1;
    diagnostic.width = static_cast<int>(count_characters(trim(line.text)));
    return diagnostic;
}

}  // namespace woodgrain::cli
