#include "tools/media/sound_filter.h"

#include <cmath>

namespace woodgrain::tools {

std::vector<std::int16_t> SoundFilter::apply(std::span<const std::int16_t> samples) {
    // One-pole filters, which at two samples a scanline turn at about 20 Hz and 8 kHz.
    constexpr double offset_rate = 0.004;
    constexpr double smoothing_rate = 0.8;
    constexpr double volume = 0.6;

    std::vector<std::int16_t> filtered;
    filtered.reserve(samples.size());
    for (const std::int16_t sample : samples) {
        offset_ += offset_rate * (sample - offset_);
        smoothed_ += smoothing_rate * (sample - smoothed_);
        filtered.push_back(static_cast<std::int16_t>(std::lround(volume * (smoothed_ - offset_))));
    }
    return filtered;
}

}  // namespace woodgrain::tools
