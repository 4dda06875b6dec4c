#include "compiler/features/sound/report.h"

#include <fmt/core.h>

namespace woodgrain::compiler::sound {

std::string describe_costs(const Catalogue& catalogue, const Layout& layout) {
    if (catalogue.names().empty()) return {};
    const auto line = [&](std::string_view kind, const Piece& piece) {
        return fmt::format("  {:>5}    {} {}: {} frame{}{}\n", piece.is_played ? layout.extents.at(&piece).bytes : 0,
                           kind, piece.name.text, piece.frames, piece.frames == 1 ? "" : "s",
                           piece.is_played ? "" : "; never played");
    };
    std::string text =
        fmt::format("Sound and music, in bytes of tables; the players have {} bytes of RAM\n", layout.ram_bytes);
    for (const Effect& effect : catalogue.effects) text += line("sound", effect);
    for (const Tune& tune : catalogue.tunes) {
        text += line("music", tune);
        for (const std::string& remark : tune.remarks) text += fmt::format("{:13}{}\n", "", remark);
    }
    return text + "\n";
}

}  // namespace woodgrain::compiler::sound
