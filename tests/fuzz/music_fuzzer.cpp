// Any bytes are read as a TIATracker song and as declarations of sounds and tunes, or refused with an error; what is
// read is packed and built. Nothing crashes or hangs.
#include <cstdlib>
#include <string>

#include "compiler/driver/compiler.h"

namespace {

void build_game(const std::string& declarations, const std::string& song) {
    const woodgrain::FileReader read = [&](const std::string& path) -> std::optional<std::string> {
        if (path == "song.ttt") return song;
        if (path != "game.bas") return std::nullopt;
        return declarations + "\n play theme\nmain\n if !theme.playing then play jump\n drawscreen\n goto main\n";
    };
    const auto result = woodgrain::compiler::compile("game.bas", {.read_file = read, .wants_report = true});
    if (!result.succeeded && result.diagnostics.empty()) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(data, data + size);
    if (bytes.starts_with('{')) {
        build_game(" music theme \"song.ttt\"\n sound jump\n 4, 20, 8\nend", bytes);
    } else {
        build_game(bytes, "");
    }
    return 0;
}
