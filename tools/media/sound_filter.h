// The TIA's sound as a TV's speaker gives it. The TIA's output is never negative, and the capacitor on its way takes
// that offset out, so that silence is 0 whatever the volume registers hold and a pause does not click.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace woodgrain::tools {

class SoundFilter {
public:
    // Samples carry on from the previous call's.
    std::vector<std::int16_t> apply(std::span<const std::int16_t> samples);

private:
    double offset_ = 0;
    double smoothed_ = 0;
};

}  // namespace woodgrain::tools
