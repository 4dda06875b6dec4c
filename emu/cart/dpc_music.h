// DPC+'s three voices. Each steps through a 32-byte waveform in display RAM, and a program copies their sum to AUDV0
// on every scanline. Like Stella's, they catch up with the 20 kHz oscillator only when that sum is read.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "emu/cart/dpc_fetchers.h"

namespace woodgrain::emu {

class DpcMusic {
public:
    static constexpr std::int64_t ticks_per_second = 20'000;

    void set_waveform(unsigned voice, std::uint8_t waveform) { voices_[voice].waveform = waveform % waveform_count; }
    void set_pitch(unsigned voice, std::uint32_t phase_per_tick) { voices_[voice].phase_per_tick = phase_per_tick; }

    // `tick` is counted from power-on.
    void advance_to(std::int64_t tick) {
        for (Voice& voice : voices_) voice.phase += voice.phase_per_tick * static_cast<std::uint32_t>(tick - tick_);
        tick_ = tick;
    }

    std::uint8_t amplitude(std::span<const std::uint8_t, dpc_display_size> display) const {
        unsigned sum = 0;
        for (const Voice& voice : voices_) sum += display[voice.waveform * waveform_size + (voice.phase >> 27)];
        return static_cast<std::uint8_t>(sum);
    }

private:
    static constexpr unsigned waveform_size = 32;
    static constexpr unsigned waveform_count = dpc_display_size / waveform_size;

    struct Voice {
        std::uint32_t phase = 0;  // The top five bits choose the sample.
        std::uint32_t phase_per_tick = 0;
        unsigned waveform = 0;
    };

    std::array<Voice, 3> voices_{};
    std::int64_t tick_ = 0;
};

}  // namespace woodgrain::emu
