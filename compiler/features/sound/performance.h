// What a tune writes to the voices on each of its frames. Notes and TIATracker songs both become this, so one player
// serves both, and neither's rules cost anything while the game runs.
#pragma once

#include <array>
#include <compare>
#include <optional>
#include <vector>

namespace woodgrain::compiler::sound {

constexpr std::size_t voice_count = 2;
constexpr std::size_t effects_voice = 1;
constexpr int pitch_count = 32;

// AUDC, AUDF and AUDV.
struct Registers {
    int tone = 0;
    int pitch = 0;
    int volume = 0;

    auto operator<=>(const Registers&) const = default;  // NOLINT(modernize-use-nullptr): misreads <=>
};

struct Performance {
    static constexpr std::size_t longest = 36'000;  // frames

    struct Frame {
        Registers registers;
        bool starts_note = false;
    };
    // A frame at which the tune may be cut into bars.
    struct Beat {
        std::size_t frame = 0;
        bool starts_section = false;  // what follows may well have been heard before
    };

    std::array<std::vector<Frame>, voice_count> voices;  // empty for one that the tune leaves alone
    std::size_t length = 0;
    std::size_t first_pass = 0;  // the frames until all of it has been heard
    std::vector<Beat> beats;
    std::optional<std::size_t> loop_frame;  // a beat's

    bool uses(std::size_t voice) const { return !voices[voice].empty(); }
};

}  // namespace woodgrain::compiler::sound
