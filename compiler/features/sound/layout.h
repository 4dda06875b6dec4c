// Where the sounds and tunes that a program plays lie in ROM, and the RAM that says what is playing.
#pragma once

#include <map>

#include "compiler/features/sound/album.h"
#include "compiler/features/sound/catalogue.h"
#include "compiler/memory/memory_model.h"
#include "compiler/sema/value.h"
#include "support/readout.h"

namespace woodgrain::compiler::sound {

// Tables have 255 rows or bars. Only a program that needs a second set of them pays a byte to say which is in use.
struct Position {
    Operand index;  // 0 when nothing is playing
    std::optional<Operand> set;
};

// The rows of a sound, or the bars of a tune, counted from 1 within its set of tables.
struct Extent {
    int set = 0;
    int first = 0;
    int last = 0;
    std::size_t bytes = 0;
    Position position;  // which is within them while it plays
};

struct Layout {
    struct Effects {
        // In rising priority, so that a position tells a priority. Each sound ends with a row of no frames.
        std::vector<std::vector<Effect::Row>> sets;
        std::vector<const Effect*> played;  // in the order of the program
        Position next_row;
        Operand frames_left;
    };
    struct Music {
        struct Set {
            Album album;
            const Tune* first = nullptr;
        };

        std::vector<Set> sets;
        Position bar;
        Operand frame;                           // of the bar
        std::array<Operand, voice_count> notes;  // the place of each voice's note

        bool uses(std::size_t voice) const;
    };

    Effects effects;
    Music music;
    std::map<const Piece*, Extent> extents;  // of all that is played
    std::size_t ram_bytes = 0;
};

// Throws InputError at a tune that is too large, or if RAM runs out. It points into the catalogue.
Layout lay_out(const Catalogue& catalogue, const Cartridge& cartridge, MemoryModel& memory);

// The same test, for the program and for the tools.
Value is_playing(const Extent& extent);
Readout read_playing(const Extent& extent);

}  // namespace woodgrain::compiler::sound
