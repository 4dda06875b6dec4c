// A song as TIATracker saves it, in a .ttt file. Every number is in range, and every index leads somewhere.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "compiler/assets/asset.h"

namespace woodgrain::compiler::assets {

struct TrackerSong {
    // A waveform that is no AUDC: pitches up to 31 have tone 4, and those above have tone 12.
    static constexpr int both_pure_tones = 16;

    struct Frame {
        int waveform = 0;
        int pitch = 0;  // a drum's own, or what an instrument adds to its note's
        int volume = 0;
    };
    struct Instrument {
        std::vector<Frame> frames;
        std::size_t sustain_start = 0;  // from here to the release, frames repeat while the note is held
        std::size_t release_start = 1;
    };
    struct Drum {
        std::vector<Frame> frames;
        bool is_overlay = false;  // the next row's note follows it at once
    };
    struct Row {
        enum class Kind { hold, note, release, drum, slide };  // as the file numbers them

        Kind kind = Kind::hold;
        std::size_t number = 0;  // of the instrument or drum
        int value = 0;           // a note's pitch, or what a slide adds to it
    };
    struct Pattern {
        std::vector<Row> rows;
        std::array<int, 2> speeds{};  // the frames of an even row and of an odd one
    };
    struct Entry {
        std::size_t pattern = 0;
        std::optional<std::size_t> jump;  // the entry that follows, if it is not the next
    };
    struct Channel {
        std::vector<Entry> entries;
        std::size_t start = 0;
    };

    std::vector<Instrument> instruments;
    std::vector<Drum> drums;
    std::vector<Pattern> patterns;
    std::array<Channel, 2> channels;
    bool is_pal = false;
};

// Throws InputError, with the line and column of whatever is wrong in the file.
TrackerSong read_tracker_song(const Asset& file);

}  // namespace woodgrain::compiler::assets
