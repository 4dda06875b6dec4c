// The television's side: which scanlines become rows of the picture, and where a frame ends.
#pragma once

#include <span>

#include "emu/tia/registers.h"

namespace woodgrain::emu::tia {

struct ScreenFormat {
    int first_line;  // counting the line on which VSYNC ends as 0
    int rows;
    int lines;  // in a standard frame
    int frames_per_second;
};
inline constexpr ScreenFormat ntsc_format{23, 228, 262, 60};
inline constexpr ScreenFormat pal_format{32, 274, 312, 50};

class Screen {
public:
    explicit Screen(ScreenFormat format) : format_(format) {}

    // While nothing is painted the pixels stay as they are, and lines and frames are still counted.
    void set_painting(bool paints) { painting_ = paints; }
    bool is_painting() const { return painting_; }

    // The 160 pixels of the present line, or null if it is outside the picture or is not to be painted.
    std::uint8_t* row() {
        return drawing_ && painting_ ? &pixels_[static_cast<std::size_t>(row_) * line_pixels] : nullptr;
    }
    bool is_on_first_row() const { return drawing_ && row_ == 0; }
    void repeat_row();

    void next_line() {
        ++line_;
        if (drawing_) {
            drawing_ = row_ + 1 < format_.rows;
            if (drawing_) ++row_;
            if (!drawing_) has_been_full_ = true;
        } else if (line_ == format_.first_line && !in_vsync_ && frames_begun_ > 0) {
            drawing_ = true;
            row_ = 0;
        }
    }
    void set_vsync(bool on);

    // How often VSYNC has been switched off.
    std::int64_t frames_begun() const { return frames_begun_; }
    int last_frame_lines() const { return last_frame_lines_; }
    std::span<const std::uint8_t> pixels() const {
        return std::span(pixels_).first(static_cast<std::size_t>(format_.rows) * line_pixels);
    }

private:
    ScreenFormat format_;
    std::int64_t frames_begun_ = 0;
    int last_frame_lines_ = 0;
    int line_ = 0;
    int row_ = 0;
    bool drawing_ = false;
    bool painting_ = true;
    bool in_vsync_ = false;
    bool has_been_full_ = false;
    alignas(32) std::array<std::uint8_t, std::size_t{pal_format.rows} * line_pixels> pixels_{};
};

}  // namespace woodgrain::emu::tia
