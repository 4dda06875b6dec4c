#include "tools/session/game.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/disk.h"
#include "support/file_reader.h"
#include "support/text.h"
#include "tools/input/script_text.h"

namespace woodgrain::tools {
namespace {

std::string no_frame_hint(const Game& game, FrameNumber frame, const emu::Controls& held) {
    if (!is_pressing(held)) return game.is_basic() ? "does a loop lack a `drawscreen`?" : "";
    return fmt::format("if the game waits for a release without drawing, give the input as `{} {} then -`", frame,
                       format_controls(held));
}

}  // namespace

bool names_program(std::string_view path) {
    return has_extension(path, ".bas") || has_extension(path, ".bb") || has_extension(path, ".txt");
}

emu::Console Game::power_on(emu::ConsoleOptions options) const {
    if (!options.tv) options.tv = tv;
    if (options.cartridge.empty()) options.cartridge = cartridge;
    try {
        return emu::Console(rom, options);
    } catch (const InputError& error) {
        Diagnostic diagnostic = error.diagnostic();
        diagnostic.file = path;
        if (!is_basic() && !looks_binary(decode_text(as_text(rom)))) {
            diagnostic.hint = "this is text; a program's name must end in .bas, and a test's in .wgtest";
        }
        throw InputError(diagnostic);
    }
}

Diagnostic Game::describe_crash(const emu::EmulationError& error, FrameNumber frame, const emu::Controls& held) const {
    Diagnostic diagnostic = Diagnostic::about_file(path, fmt::format("frame {}: {}", frame, error.what()));
    if (error.kind() == emu::EmulationError::Kind::no_frame) diagnostic.hint = no_frame_hint(*this, frame, held);
    const auto index = code.line_at({error.bank(), error.address()});
    if (!index || (error.address() & 0x1000) == 0) return diagnostic;
    return error_at_line(*index, std::move(diagnostic.message), std::move(diagnostic.hint));
}

Diagnostic Game::error_at_line(std::uint32_t index, std::string message, std::string hint) const {
    const CodeMap::Line& line = code.lines[index];
    Diagnostic diagnostic = Diagnostic::about_file(line.file, std::move(message));
    diagnostic.hint = std::move(hint);
    diagnostic.line = line.number;
    diagnostic.source_line = line.text;
    diagnostic.column = static_cast<int>(std::min(line.text.find_first_not_of(" \t"), line.text.size())) + 1;
    diagnostic.width = static_cast<int>(count_characters(trim(line.text)));
    return diagnostic;
}

}  // namespace woodgrain::tools
