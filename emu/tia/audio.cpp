#include "emu/tia/audio.h"

namespace woodgrain::emu::tia {

namespace {

// A line's two samples span these colour clocks. The figures, and the mixer's curve, are the Stella team's.
constexpr Time sample_start(std::int64_t sample) { return sample / 2 * line_clocks + (sample % 2 == 0 ? 9 : 81); }
constexpr Time sample_end(std::int64_t sample) { return sample / 2 * line_clocks + (sample % 2 == 0 ? 37 : 149); }

// The two outputs share one load resistor, so loud sounds compress.
constexpr std::int16_t mixed(int total_volume) {
    constexpr int loudest = 30;
    return static_cast<std::int16_t>(32767 * 2 * total_volume / (loudest + total_volume));
}

}  // namespace

void Audio::write(Register reg, std::uint8_t value, Time now) {
    finish_samples_before(now);
    const std::size_t index = index_of(reg) - index_of(Register::audc0);
    VoiceSettings& voice = settings_[index % 2];
    switch (index / 2) {
        case 0: voice.control = value & 0x0F; break;
        case 1: voice.frequency = value & 0x1F; break;
        default: voice.volume = value & 0x0F; break;
    }
    if (now <= sample_start(next_sample_)) at_sample_start_ = settings_;
}

void Audio::end_frame(Time now) {
    finish_samples_before(now);
    last_frame_.swap(samples_);
    samples_.clear();
}

void Audio::finish_samples_before(Time now) {
    for (; sample_end(next_sample_) < now; ++next_sample_) {
        samples_.push_back(mixed(voices_[0].sample(at_sample_start_[0], settings_[0]) +
                                 voices_[1].sample(at_sample_start_[1], settings_[1])));
        at_sample_start_ = settings_;
    }
}

}  // namespace woodgrain::emu::tia
