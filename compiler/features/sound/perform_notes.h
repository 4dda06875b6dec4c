// Turns notes into frames.
#pragma once

#include "compiler/features/sound/performance.h"
#include "compiler/syntax/sound_ast.h"

namespace woodgrain::compiler::sound {

struct Instrument {
    Word name;
    SymbolId symbol = SymbolId::none;
    int tone = 0;
    std::vector<int> volumes;  // a frame each; the last holds
};

struct Score {
    static constexpr int slowest_tempo = 15;
    static constexpr int fastest_tempo = 1800;

    struct Note {
        const ast::Music::Note* written = nullptr;
        const Instrument* instrument = nullptr;
    };

    std::array<std::vector<Note>, voice_count> voices;
    int tempo = 120;
    bool loops = false;
    bool is_pal = false;
    int frames_a_second = 60;
};

// Throws InputError at a note that is shorter than a frame, or that makes the tune too long.
Performance perform_notes(const Score& score);

// A line for each note that its tone can't play nearly in tune.
std::vector<std::string> list_notes_out_of_tune(const Score& score);

}  // namespace woodgrain::compiler::sound
