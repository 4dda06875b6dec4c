// A movable object has no X register, only a counter that wraps every 160 ticks and starts a copy at certain values
// of it. Here the main copy starts at count 0.
#pragma once

#include "emu/tia/registers.h"

namespace woodgrain::emu::tia {

// The counts at which copies may start, and a set of them: bit n is copy_counts[n].
inline constexpr std::array<int, 4> copy_counts{0, 16, 32, 64};
using Copies = std::uint8_t;
inline constexpr Copies no_copies = 0;
inline constexpr Copies one_copy = 1;

constexpr Copies copies_for(std::uint8_t nusiz) {
    constexpr std::array<Copies, 8> sets{0b0001, 0b0011, 0b0101, 0b0111, 0b1001, 0b0001, 0b1101, 0b0001};
    return sets[nusiz & 7];
}

// What an undisturbed object draws: each copy covers `width` pixels, from `lead` ticks after its start.
struct alignas(4) Outline {
    Copies copies = no_copies;
    std::uint8_t lead = 0;
    std::uint8_t width = 0;

    static constexpr Outline of(Copies copies, int lead, int width) {
        return {copies, static_cast<std::uint8_t>(lead), static_cast<std::uint8_t>(width)};
    }
    // 0, 1 or 2, as a player is single, double or quadruple.
    std::size_t scale_shift() const { return static_cast<std::size_t>(width) / 16; }
    bool operator==(const Outline&) const = default;
};

// Where the beam is when a write lands. Objects are not ticked in the blank, so a reset there comes out further on.
enum class Beam : std::uint8_t { visible, end_of_hmove_blank, blank };

constexpr int head_start(Beam beam) { return static_cast<int>(beam); }

class Position {
public:
    static constexpr int never = 255;

    int count() const { return count_; }
    void set(int count) { count_ = static_cast<std::uint8_t>((count + line_pixels) % line_pixels); }
    void reset(Beam beam) { count_ = static_cast<std::uint8_t>(1 + head_start(beam)); }
    // By 0 to 160 ticks.
    void advance(int ticks) {
        const int count = count_ + ticks;
        count_ = static_cast<std::uint8_t>(count < line_pixels ? count : count - line_pixels);
    }

    // How many ticks come before the one that starts a copy, or `never`.
    int ticks_until_start(Copies copies) const { return distances[copies][count_].until; }
    // How many ticks have passed, counting the one that last started a copy, or `never`.
    int ticks_since_start(Copies copies) const { return distances[copies][count_].since; }
    bool starts(Copies copies) const { return ticks_until_start(copies) == 0; }

private:
    struct Distance {
        std::uint8_t until;
        std::uint8_t since;
    };
    using Distances = std::array<std::array<Distance, line_pixels>, 1 << copy_counts.size()>;
    static const Distances distances;

    std::uint8_t count_ = 4;  // at power-on
};

}  // namespace woodgrain::emu::tia
