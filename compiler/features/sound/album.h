// Tunes as the player reads them: as many as fit one set of tables.
//
// A tune is a chain of bars. A bar lasts up to 255 frames and has a pattern for each voice, and bars that sound alike
// share patterns. A pattern has two bytes a note: the frame of the bar before the note starts, then its number. So
// every pattern opens with 255, which also closes the one before it.
//
// An index register reaches all the notes of a short album. A long one is read through a pointer to the bar's pattern.
#pragma once

#include <cstdint>
#include <map>

#include "compiler/features/sound/note_table.h"

namespace woodgrain::compiler::sound {

class Album {
public:
    static constexpr std::size_t most_bars = 255;
    static constexpr std::uint8_t before_first_frame = 255;
    static constexpr int no_note = 255;  // in a short album, the place of a voice that the tune leaves alone

    struct Bar {
        std::array<std::optional<std::size_t>, voice_count> patterns;  // where each starts in pattern_bytes()
        std::size_t frames = 0;
        std::size_t next = 0;  // bars count from 1, and 0 is the end
    };

    // This album and one more tune, whose bars follow the others, cut up in whichever way takes the fewest bytes.
    // Nothing if there is no room.
    std::optional<Album> with(const Performance& tune) const;

    const std::vector<Bar>& bars() const { return bars_; }
    const std::vector<std::uint8_t>& pattern_bytes() const { return pattern_bytes_; }
    const NoteTable& note_table() const { return note_table_; }
    bool is_short() const { return pattern_bytes_.size() / 2 <= no_note; }
    // Where the voice stands as the bar opens.
    int first_place(const Bar& bar, std::size_t voice) const;
    bool uses(std::size_t voice) const;
    bool always_uses(std::size_t voice) const;
    std::size_t size_in_bytes() const;

private:
    // `cuts` are the frames at which bars start, and then the tune's length. False if there is no room.
    bool add(const Performance& tune, const std::vector<std::size_t>& cuts);
    std::size_t place_pattern(const std::vector<std::uint8_t>& pattern);

    std::vector<Bar> bars_;
    std::vector<std::uint8_t> pattern_bytes_{before_first_frame};
    std::map<std::vector<std::uint8_t>, std::size_t> pattern_starts_;
    NoteTable note_table_;
};

}  // namespace woodgrain::compiler::sound
