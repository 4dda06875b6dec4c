#include "cli/game.h"

#include <fmt/core.h>

#include "cli/paths.h"
#include "support/disk.h"

namespace woodgrain::cli {
namespace {

Game read_rom(const GameSource& source, LoadLog& log) {
    const std::string symbol_path = replace_extension(source.path, ".sym");
    log.files.insert(log.files.end(), {source.path, symbol_path});
    const std::string bytes = read_file(source.path);
    Game game{source, {bytes.begin(), bytes.end()}};
    if (const auto symbols = read_file_if_present(symbol_path)) game.symbols = emu::parse_symbol_file(*symbols);
    return game;
}

}  // namespace

bool GameSource::is_basic() const { return has_extension(path, ".bas") || has_extension(path, ".bb") || has_extension(path, ".txt"); }

std::optional<Game> load_game(const GameSource& source, LoadLog& log) {
    try {
        return read_rom(source, log);
    } catch (const InputError& error) {
        log.diagnostics.add(error.diagnostic());
        return std::nullopt;
    }
}

emu::Console power_on(const Game& game, emu::ConsoleOptions options) {
    if (!options.tv) options.tv = game.tv;
    try {
        return emu::Console(game.rom, options);
    } catch (const InputError& error) {
        Diagnostic diagnostic = error.diagnostic();
        diagnostic.file = game.source.path;
        throw InputError(diagnostic);
    }
}

Diagnostic describe_crash(const Game& game, const emu::EmulationError& error, std::int64_t frame) {
    return Diagnostic::about_file(game.source.path, fmt::format("frame {}: {}", frame, error.what()));
}

}  // namespace woodgrain::cli
