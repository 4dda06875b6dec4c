// The TIA's two voices, at two samples a scanline. They run only when a register changes or a frame ends.
#pragma once

#include <span>
#include <vector>

#include "emu/tia/registers.h"
#include "emu/tia/voice.h"

namespace woodgrain::emu::tia {

class Audio {
public:
    void write(Register reg, std::uint8_t value, Time now);
    void end_frame(Time now);
    std::span<const std::int16_t> last_frame() const { return last_frame_; }

private:
    using Settings = std::array<VoiceSettings, 2>;

    void finish_samples_before(Time now);

    std::array<Voice, 2> voices_;
    Settings settings_{};
    Settings at_sample_start_{};  // of the next sample, which may have begun
    std::int64_t next_sample_ = 0;
    std::vector<std::int16_t> samples_;
    std::vector<std::int16_t> last_frame_;
};

}  // namespace woodgrain::emu::tia
