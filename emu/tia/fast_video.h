// The TIA's picture, a scanline at a time. Each object's signal for the whole line is a mask, and a write only
// patches one mask from the beam onwards. Pixels are painted when the line ends or a colour changes, and collisions
// are ANDs of masks, taken when the line ends or they are read. Any write, on any clock, stays on this path.
#pragma once

#include <algorithm>

#include "emu/tia/object_tracker.h"
#include "emu/tia/video.h"

namespace woodgrain::emu::tia {

class FastVideo : public Video<FastVideo> {
public:
    explicit FastVideo(ScreenFormat format) : Video(format) {}

    void write(Register reg, std::uint8_t value, Time now);
    // The same, inlined for one register. It needs video_writes.h.
    template <Register reg>
    WOODGRAIN_INLINE void write_to(std::uint8_t value, Time now) {
        write_register(reg, value, now);
    }
    std::uint8_t read(unsigned collision_register, Time now);

private:
    friend Video;

    WOODGRAIN_INLINE void run_to(Time time);
    Beam beam() const;
    template <Object object>
    auto& exact() {
        return objects_.exact<object>(clock_);
    }
    template <Object object>
    WOODGRAIN_INLINE void show(std::uint8_t pattern) {
        objects_.show<object>(pattern, clock_);
    }
    Motion& motion() { return objects_.motion(clock_); }
    bool is_steady(Object object) const { return objects_.is_steady(object); }
    bool may_have_drawn(Object object) const { return !is_steady(object) || (objects_.lit() >> object & 1) != 0; }
    void before_recolouring();
    WOODGRAIN_INLINE void after_playfield();
    void update_collisions();
    void cut_line();
    void expect_hmove();
    void stop_repeating() { collided_to_ = clock_; }

    void run_events(Time time);
    void start_hmove(Time next_write);
    void paint_to(int clock);
    void collide_to(int clock);
    WOODGRAIN_INLINE void finish_line();
    WOODGRAIN_INLINE void start_line(Time start);

    // The blocks that each value of PF0, PF1 and PF2 sets: first with the right half repeated, then reflected.
    using RegisterBlocks = std::array<std::array<PlayfieldBlocks, 256>, 3>;
    static const std::array<RegisterBlocks, 2> register_blocks;

    Time next_event_ = line_clocks;  // before this, `run_to` has nothing to do but move the beam
    int clock_ = 0;
    int painted_to_ = blank_clocks;
    int collided_to_ = 0;
    PlayfieldBlocks blocks_ = 0;         // on this line
    PlayfieldBlocks steady_blocks_ = 0;  // on the lines to come
    bool right_half_reflected_ = false;
    ObjectTracker objects_;
};

WOODGRAIN_INLINE void FastVideo::run_to(Time time) {
    if (time >= next_event_) [[unlikely]] {
        run_events(time);
    }
    clock_ = static_cast<int>(time - line_start_);
}

// A block is sampled on its first pixel, and the reflection of the whole right half just before the middle.
WOODGRAIN_INLINE void FastVideo::after_playfield() {
    const auto line = [&](bool reflected) {
        const auto& blocks = register_blocks[reflected ? 1 : 0];
        return blocks[0][playfield_[0]] | blocks[1][playfield_[1]] | blocks[2][playfield_[2]];
    };
    const int x = std::max(clock_ - blank_clocks, 0);
    if (x < line_pixels / 2) right_half_reflected_ = playfield_reflected_;
    steady_blocks_ = line(playfield_reflected_);
    const PlayfieldBlocks ahead =
        right_half_reflected_ == playfield_reflected_ ? steady_blocks_ : line(right_half_reflected_);
    blocks_ = select(~PlayfieldBlocks{0} << (x + 3) / 4, ahead, blocks_);
}

}  // namespace woodgrain::emu::tia
