#include "compiler/features/sound/note_table.h"

#include <algorithm>

namespace woodgrain::compiler::sound {
namespace {

Registers transposed(Registers registers, int by) {
    registers.pitch = (registers.pitch + by) & (pitch_count - 1);
    return registers;
}

}  // namespace

std::size_t NoteTable::changing_length(const Run& run) {
    std::size_t length = run.size();
    while (length > 1 && run[length - 1] == run[length - 2]) --length;
    return length;
}

bool NoteTable::agrees(const Note& note, const Run& run) const {
    for (std::size_t age = 0; age < run.size(); ++age) {
        const std::size_t frame = note.first_frame + std::min(age, note.last_age);
        if (frame < frames_.size() && transposed(frames_[frame], note.pitch) != run[age]) return false;
    }
    return true;
}

std::size_t NoteTable::number_for(const Run& run) {
    const auto known = std::ranges::find_if(notes_, [&](const Note& note) { return agrees(note, run); });
    if (known != notes_.end()) return static_cast<std::size_t>(known - notes_.begin());

    Note note{.last_age = changing_length(run) - 1};
    for (;; ++note.first_frame) {
        const int bend = note.first_frame < frames_.size() ? frames_[note.first_frame].pitch : 0;
        note.pitch = transposed(run[0], -bend).pitch;
        if (agrees(note, run)) break;
    }
    for (std::size_t age = frames_.size() - note.first_frame; age <= note.last_age; ++age)
        frames_.push_back(transposed(run[age], -note.pitch));
    notes_.push_back(note);
    return notes_.size() - 1;
}

bool NoteTable::bends_pitch() const {
    return std::ranges::any_of(frames_, [](const Registers& frame) { return frame.pitch != 0; });
}

}  // namespace woodgrain::compiler::sound
