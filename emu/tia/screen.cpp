#include "emu/tia/screen.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace woodgrain::emu::tia {

void Screen::repeat_row() {
    if (row() != nullptr && row_ > 0) std::memcpy(row(), row() - line_pixels, line_pixels);
}

void Screen::set_vsync(bool on) {
    if (std::exchange(in_vsync_, on) == on) return;
    drawing_ = false;
    if (on) return;
    // A short frame is black from the row on which VSYNC began. As in Stella, one that stops on the last row, or
    // before the first, keeps what the frame before drew there.
    if (painting_ && (!has_been_full_ || row_ != format_.rows - 1)) {
        std::fill(pixels_.begin() + row_ * line_pixels, pixels_.begin() + format_.rows * line_pixels, 0);
    }
    last_frame_lines_ = std::exchange(line_, 0);
    ++frames_begun_;
}

}  // namespace woodgrain::emu::tia
