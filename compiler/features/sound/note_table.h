// Every different note of some tunes. A note is a pitch and a stretch of one shared table of envelope frames: it plays
// that stretch from its first frame, and holds the last. So the player needs only a note's number and its age.
#pragma once

#include <vector>

#include "compiler/features/sound/performance.h"

namespace woodgrain::compiler::sound {

class NoteTable {
public:
    static constexpr std::size_t capacity = 256;  // of both tables, for an index register

    // What a voice plays from the start of one note to the start of the next.
    using Run = std::vector<Registers>;

    struct Note {
        int pitch = 0;
        std::size_t first_frame = 0;
        std::size_t last_age = 0;  // at which it reaches the frame that it holds
    };

    // Up to the last frame that changes something.
    static std::size_t changing_length(const Run& run);

    // The number of a note that sounds so, which is added if need be. Long runs are best given first, since a note that
    // is cut short then needs no entry.
    std::size_t number_for(const Run& run);

    const std::vector<Note>& notes() const { return notes_; }
    // Their pitches are added to the note's, modulo 32.
    const std::vector<Registers>& frames() const { return frames_; }
    bool bends_pitch() const;
    bool is_overfull() const { return notes_.size() > capacity || frames_.size() > capacity; }
    std::size_t size_in_bytes() const { return 3 * notes_.size() + (bends_pitch() ? 3 : 2) * frames_.size(); }

private:
    // Frames past the end of the table are taken to agree.
    bool agrees(const Note& note, const Run& run) const;

    std::vector<Note> notes_;
    std::vector<Registers> frames_;
};

}  // namespace woodgrain::compiler::sound
