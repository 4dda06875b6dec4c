// The TIA's two voices. Each is a frequency divider that clocks two shift registers: five bits of noise, and four
// that shape the wave. AUDC rewires their feedback. They run only when a register changes or a frame ends.
#pragma once

#include <span>
#include <vector>

#include "emu/tia/registers.h"

namespace woodgrain::emu::tia {

class Voice {
public:
    std::uint8_t control = 0;
    std::uint8_t frequency = 0;
    std::uint8_t volume = 0;

    // A sample takes two phases of the audio clock: one to work out the feedback, one to shift it in.
    void prepare();
    int shift();

private:
    bool noise_feedback() const;
    bool wave_feedback() const;

    int divider_ = 0;
    int noise_ = 0;
    int wave_ = 0;
    bool clocked_ = false;
    bool noise_in_ = false;
    bool noise_out_ = false;
    bool wave_held_ = false;
};

class Audio {
public:
    void write(Register reg, std::uint8_t value, Time now);
    void end_frame(Time now);
    std::span<const std::int16_t> last_frame() const { return last_frame_; }

private:
    void run_to(Time now);

    std::array<Voice, 2> voices_;
    std::int64_t phases_done_ = 0;
    std::vector<std::int16_t> samples_;
    std::vector<std::int16_t> last_frame_;
};

}  // namespace woodgrain::emu::tia
