// The TIA's picture, one colour clock at a time, with no short cuts. It is the oracle for FastVideo.
#pragma once

#include "emu/tia/video.h"

namespace woodgrain::emu::tia {

class ReferenceVideo : public Video<ReferenceVideo> {
public:
    explicit ReferenceVideo(ScreenFormat format) : Video(format) {}

    void write(Register reg, std::uint8_t value, Time now);
    std::uint8_t read(unsigned collision_register, Time now) { return read_collisions(collision_register, now); }

private:
    friend Video;

    void run_to(Time time);
    Beam beam() const;
    template <Object object>
    auto& exact() {
        return objects_.get<object>();
    }
    template <Object object>
    void show(std::uint8_t pattern) {
        if (exact<object>().show(pattern)) latches_strobed_ = true;
    }
    Motion& motion() { return motion_; }
    void cut_line();
    void stop_repeating();
    static bool is_steady(Object /*object*/) { return false; }
    static bool may_have_drawn(Object /*object*/) { return true; }
    // Never being behind, this model has nothing to catch up on.
    void before_recolouring() {}
    void after_playfield() {}
    void update_collisions() {}
    void expect_hmove() {}

    void step();
    void start_hmove();
    void pulse_objects();
    void scan_playfield();
    ObjectSet signals();
    std::uint8_t colour_of(ObjectSet signals) const;
    void end_line();

    Objects objects_;
    Objects objects_at_line_start_;
    std::array<std::uint8_t, line_pixels> held_pixels_{};  // of a repeated line, in case it is disturbed
    Motion motion_;
    Time now_ = 0;
    int clock_ = 0;
    int x_ = -blank_clocks;  // goes its own way from `clock_` after RSYNC
    bool in_blank_ = true;
    bool blank_extended_ = false;
    bool latches_strobed_ = false;  // in the blank, collisions register only when something changes
    bool playfield_signal_ = false;
    bool right_half_reflected_ = false;
};

}  // namespace woodgrain::emu::tia
