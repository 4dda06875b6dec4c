// One voice: a divider that passes one sample in AUDF + 1 to a pair of polynomial counters, which AUDC wires up.
#pragma once

#include <cstdint>

namespace woodgrain::emu::tia {

struct VoiceSettings {
    std::uint8_t control = 0;
    std::uint8_t frequency = 0;
    std::uint8_t volume = 0;
};

class Voice {
public:
    // The next sample's level, from 0 to 15. A write may land within a sample, so the settings at its ends may differ.
    int sample(VoiceSettings at_start, VoiceSettings at_end);

private:
    // The power-on values keep the waves in step with Stella's.
    unsigned counters_ = 0b00000'1010;
    std::uint8_t held_control_ = 4;  // AUDC as it was in the sample after the last pulse
    std::int64_t samples_since_pulse_ = 0;
    bool has_pulsed_ = false;
};

}  // namespace woodgrain::emu::tia
