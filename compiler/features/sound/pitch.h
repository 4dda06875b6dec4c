// Which AUDF comes nearest to a note.
#pragma once

namespace woodgrain::compiler::sound {

struct NearestPitch {
    int pitch = 0;
    int cents_sharp = 0;  // hundredths of a semitone; below 0 if it is flat
};

// Tones 0 and 11 are a steady level.
bool has_pitch(int tone);

// `key` is in semitones above A4, which is 440 Hz. The tone must have a pitch.
NearestPitch nearest_pitch(int key, int tone, bool is_pal);

}  // namespace woodgrain::compiler::sound
