// A game that is ready to run: a ROM read from its file, or a BASIC program built in memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "apps/cli/building.h"
#include "emu/console/console.h"
#include "support/diagnostics.h"
#include "tools/profile/code_map.h"
#include "tools/regress/symbols.h"

namespace woodgrain::cli {

struct GameSource {
    std::string path;
    BuildFlags flags;

    bool is_basic() const;
};

struct Game {
    GameSource source;
    std::vector<std::uint8_t> rom;
    tools::GameSymbols symbols;
    // The rest is known only of a BASIC program.
    std::optional<emu::Tv> tv;
    std::string cartridge;
    tools::CodeMap code;
};

// What loading came across, whether or not it succeeded.
struct LoadLog {
    Diagnostics diagnostics;
    std::vector<std::string> files;  // that were read or sought
};

// Gives nothing if there were errors. Writes no file.
std::optional<Game> load_game(const GameSource& source, LoadLog& log);

// Throws InputError, naming the game's file.
emu::Console power_on(const Game& game, emu::ConsoleOptions options);

// Why the console stopped during `frame`, at the line of BASIC if that is known.
Diagnostic describe_crash(const Game& game, const emu::EmulationError& error, std::int64_t frame,
                          const emu::Controls& held);

}  // namespace woodgrain::cli
