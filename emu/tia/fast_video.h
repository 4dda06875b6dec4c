// The TIA's picture, a scanline at a time. Each object's signal for the whole line is a mask, and a write only
// patches one mask from the beam onwards. Pixels are painted when the line ends or a colour changes, and collisions
// are ANDs of masks, taken when the line ends or they are read. Any write, on any clock, stays on this path.
#pragma once

#include "emu/tia/object_tracker.h"
#include "emu/tia/video.h"

namespace woodgrain::emu::tia {

class FastVideo : public Video<FastVideo> {
public:
    explicit FastVideo(ScreenFormat format) : Video(format) {}

    void write(Register reg, std::uint8_t value, Time now);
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
    void start_hmove();
    void paint_to(int clock);
    void collide_to(int clock);
    WOODGRAIN_INLINE void finish_line();
    WOODGRAIN_INLINE void start_line(Time start);

    Time next_event_ = line_clocks;  // before this, `run_to` has nothing to do but move the beam
    int clock_ = 0;
    int painted_to_ = blank_clocks;
    int collided_to_ = 0;
    PlayfieldBlocks blocks_ = 0;         // on this line
    PlayfieldBlocks steady_blocks_ = 0;  // on the lines to come
    bool right_half_reflected_ = false;
    ObjectTracker objects_;
};

}  // namespace woodgrain::emu::tia
