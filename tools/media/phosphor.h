// Steadies flicker, as a TV's phosphor and the eye do.
//
// Games show more objects than the TIA has by drawing them in turn. A pixel whose colours repeat every two, three or
// four frames is shown as their mix. Other pixels are left alone, so that things that only move stay sharp.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "tools/media/image.h"

namespace woodgrain::tools {

class Phosphor {
public:
    static constexpr int longest_period = 4;
    static constexpr int frames_remembered = 2 * longest_period;

    void add(Image frame);
    bool is_empty() const { return frames_.empty(); }
    // The newest frame, blended. Mixed colours follow its own in the palette, while there is room.
    Image picture() const;

private:
    std::deque<Image> frames_;  // newest first
};

}  // namespace woodgrain::tools
