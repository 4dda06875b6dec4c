// A game that is ready to run: a ROM as its file holds it, or a BASIC program built in memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/driver/compiler.h"
#include "emu/console/console.h"
#include "support/diagnostics.h"
#include "tools/input/input_script.h"
#include "tools/profile/code_map.h"
#include "tools/regress/symbols.h"

namespace woodgrain::tools {

// Whether the name is a BASIC program's.
bool names_program(std::string_view path);

struct Game {
    std::string path;
    std::vector<std::uint8_t> rom;
    GameSymbols symbols;
    // The rest is known only of a BASIC program.
    std::vector<std::string> include_folders;
    std::vector<std::string> definitions;
    std::string converted_tv;
    std::optional<emu::Tv> tv;
    std::string cartridge;
    CodeMap code;
    std::vector<compiler::RunTimeCheck> checks;
    std::vector<compiler::StreamTable> streams;

    bool is_basic() const { return names_program(path); }
    // Throws InputError, naming the game's file.
    emu::Console power_on(emu::ConsoleOptions options) const;
    // `index` is in CodeMap::lines.
    Diagnostic error_at_line(std::uint32_t index, std::string message, std::string hint) const;
    // Why the console stopped during `frame`, at the line of BASIC if that is known.
    Diagnostic describe_crash(const emu::EmulationError& error, FrameNumber frame, const emu::Controls& held) const;
};

}  // namespace woodgrain::tools
