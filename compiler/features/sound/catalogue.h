// A program's sounds and tunes, checked, and with nothing left of how they were written.
#pragma once

#include <string>
#include <vector>

#include "compiler/features/sound/performance.h"
#include "compiler/syntax/expr.h"
#include "compiler/targets/cartridges/cartridge.h"

namespace woodgrain::compiler::sound {

// What `play` can name.
struct Piece {
    Word name;
    SymbolId symbol = SymbolId::none;
    std::optional<Bank> bank;  // if it is declared below a `bank` line
    int frames = 0;            // of one pass
    bool is_played = false;
};

struct Effect : Piece {
    static constexpr std::size_t most_rows = 254;

    struct Row {
        Registers registers;
        int frames = 1;
    };

    int priority = 0;
    std::vector<Row> rows;
};

struct Tune : Piece {
    Performance performance;
    std::vector<std::string> remarks;  // for the report
};

struct Catalogue {
    std::vector<Effect> effects;
    std::vector<Tune> tunes;

    // `visit` gets each Effect and each Tune.
    template <typename Visit>
    void for_each(const Visit& visit) const {
        for (const Effect& effect : effects) visit(effect);
        for (const Tune& tune : tunes) visit(tune);
    }

    const Piece* find(std::string_view name) const;
    std::vector<std::string_view> names() const;
    // What is never played takes no room.
    void note_play(std::string_view name);
    // A catalogue of just that one, played, and tied to no bank.
    Catalogue only(std::string_view name) const;
};

}  // namespace woodgrain::compiler::sound
