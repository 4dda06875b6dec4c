#include "emu/tia/audio.h"

namespace woodgrain::emu::tia {

namespace {

// The clocks in a line on which the audio clock's phases fall, alternately.
constexpr std::array<int, 4> phase_clocks{9, 37, 81, 149};

// The two outputs share one load resistor, so loud sounds compress.
constexpr auto loudness = [] {
    constexpr int loudest = 30;
    std::array<std::int16_t, loudest + 1> table{};
    for (int sum = 0; sum <= loudest; ++sum) {
        table[static_cast<std::size_t>(sum)] = static_cast<std::int16_t>(32767 * 2 * sum / (loudest + sum));
    }
    return table;
}();

constexpr bool bit_of(int value, int bit) { return (value >> bit & 1) != 0; }

// The wave register's bits are stored inverted at each shift, so this is the state in which plain feedback would stick.
constexpr int stuck_wave = 0b1010;

}  // namespace

void Voice::prepare() {
    if (clocked_) {
        noise_out_ = bit_of(noise_, 0);
        noise_in_ = noise_feedback();
        // AUDC's low bits choose what lets the wave advance: everything, twice in 31 clocks, or the noise.
        const int gate = control & 3;
        wave_held_ = gate == 2 ? noise_ >> 1 != 1 : gate == 3 && !noise_out_;
    }
    clocked_ = divider_ == frequency;
    divider_ = clocked_ ? 0 : (divider_ + 1) % 32;
}

int Voice::shift() {
    if (clocked_) {
        if (!wave_held_) wave_ = (wave_feedback() ? 8 : 0) | ((wave_ >> 1) ^ 7);
        noise_ = (noise_in_ ? 16 : 0) | noise_ >> 1;
    }
    return bit_of(wave_, 0) ? volume : 0;
}

bool Voice::noise_feedback() const {
    if ((control & 3) != 0) return noise_ == 0 || bit_of(noise_, 2) != bit_of(noise_, 0);
    // The two registers are joined into one of nine bits.
    return control == 0 || (noise_ == 0 && wave_ == stuck_wave) || bit_of(wave_, 0) != bit_of(noise_, 0);
}

bool Voice::wave_feedback() const {
    switch (control >> 2) {
        case 0: return control != 0 && wave_ != stuck_wave && bit_of(wave_, 1) != bit_of(wave_, 0);  // 15 steps
        case 1: return !bit_of(wave_, 3);                                                            // divide by 2
        case 2: return !noise_out_;                                                                  // the noise
        default: return !bit_of(wave_, 1) && wave_ >> 2 != 0;                                        // divide by 6
    }
}

void Audio::write(Register reg, std::uint8_t value, Time now) {
    run_to(now);
    const std::size_t index = index_of(reg) - index_of(Register::audc0);
    Voice& voice = voices_[index % 2];
    switch (index / 2) {
        case 0: voice.control = value & 0x0F; break;
        case 1: voice.frequency = value & 0x1F; break;
        default: voice.volume = value & 0x0F; break;
    }
}

void Audio::end_frame(Time now) {
    run_to(now);
    last_frame_.swap(samples_);
    samples_.clear();
}

void Audio::run_to(Time now) {
    for (; phases_done_ / 4 * line_clocks + phase_clocks[static_cast<std::size_t>(phases_done_ % 4)] < now;
         ++phases_done_) {
        if (phases_done_ % 2 == 0) {
            for (Voice& voice : voices_) voice.prepare();
        } else {
            const int sum = voices_[0].shift() + voices_[1].shift();
            samples_.push_back(loudness[static_cast<std::size_t>(sum)]);
        }
    }
}

}  // namespace woodgrain::emu::tia
