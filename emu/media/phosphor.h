// Steadies flicker, as a TV's phosphor and the eye do.
//
// Games show more objects than the TIA has by drawing each on every other frame. A pixel that has just gone back to
// its colour of two frames ago is shown as the mix of its two colours. Other pixels are left alone, so that things
// that only move stay sharp.
#pragma once

#include <cstdint>
#include <vector>

#include "emu/media/image.h"

namespace woodgrain::emu {

class Phosphor {
public:
    static constexpr int frames_remembered = 3;

    void add(Image frame);
    bool is_empty() const { return newest_.pixels.empty(); }
    // The newest frame, blended. Mixed colours follow its own in the palette, while there is room.
    Image picture() const;

private:
    Image newest_;
    std::vector<std::uint8_t> one_before_;
    std::vector<std::uint8_t> two_before_;
};

}  // namespace woodgrain::emu
