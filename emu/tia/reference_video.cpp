#include "emu/tia/reference_video.h"

#include <algorithm>

#include "emu/tia/video_writes.h"

namespace woodgrain::emu::tia {

void ReferenceVideo::write(Register reg, std::uint8_t value, Time now) { write_register(reg, value, now); }

void ReferenceVideo::run_to(Time time) {
    while (now_ < time) step();
}

Beam ReferenceVideo::beam() const {
    if (!in_blank_) return Beam::visible;
    return clock_ >= hmove_blank_clocks - clocks_per_cycle ? Beam::end_of_hmove_blank : Beam::blank;
}

void ReferenceVideo::cut_line() {
    if (std::uint8_t* row = screen_.row()) std::fill(row + std::max(x_, 0), row + line_pixels, 0);
    clock_ = line_clocks - rsync_clocks;
    run_to(now_ + rsync_clocks);
}

void ReferenceVideo::stop_repeating() {
    if (std::uint8_t* row = screen_.row(); row != nullptr && x_ > 0) std::copy_n(held_pixels_.begin(), x_, row);
}

void ReferenceVideo::step() {
    if (now_ == hmove_due_) start_hmove();
    if (motion_.in_progress() && clock_ % Motion::pulse_clocks == 0) pulse_objects();
    if (x_ >= 0) scan_playfield();
    if (!in_blank_) {
        for_each_movable([&]<Object object>() { exact<object>().tick({motion_.is_moving(object), true, clock_}); });
    }

    const ObjectSet lit = signals();
    std::uint8_t* const row = is_repeating() ? held_pixels_.data() : screen_.row();
    if (row != nullptr && !in_blank_) row[x_] = colour_of(lit);
    if ((!in_blank_ || latches_strobed_) && !palette_.blanked && !is_repeating() && (lit & (lit - 1)) != 0) {
        for (const CollisionLatch& latch : collision_latches) {
            if ((lit >> latch.first & lit >> latch.second & 1) != 0) {
                collisions_ |= static_cast<Collisions>(1 << latch.bit);
            }
        }
    }
    latches_strobed_ = false;

    ++now_;
    ++x_;
    if (++clock_ == (blank_extended_ ? hmove_blank_clocks : blank_clocks)) in_blank_ = false;
    if (clock_ == line_clocks) end_line();
}

void ReferenceVideo::start_hmove() {
    disturb();
    motion_.start();
    // The latch that lengthens the blank is cleared on a line's first clock.
    if (!in_blank_ || clock_ == 0) return;
    blank_extended_ = true;
    if (std::uint8_t* row = screen_.row()) std::fill_n(row, hmove_blank_clocks - blank_clocks, 0);
}

// Outside the blank a pulse coincides with the ordinary clock, and adds nothing.
void ReferenceVideo::pulse_objects() {
    motion_.pulse();
    objects_.ball.note_pulse(objects_.ball.position.count());
    for_each_movable([&]<Object object>() {
        if (in_blank_ && motion_.is_moving(object)) exact<object>().tick({true, false, clock_});
    });
    if (motion_.in_progress()) latches_strobed_ = true;
}

void ReferenceVideo::scan_playfield() {
    constexpr int half = line_pixels / 2;
    if (x_ == half - 1) right_half_reflected_ = playfield_reflected_;
    if (x_ % 4 != 0) return;
    const int block = x_ < half ? x_ / 4 : right_half_reflected_ ? (line_pixels - 1 - x_) / 4 : (x_ - half) / 4;
    const int bits = block < 4    ? playfield_[0] >> (4 + block)
                     : block < 12 ? playfield_[1] >> (11 - block)
                                  : playfield_[2] >> (block - 12);
    playfield_signal_ = (bits & 1) != 0;
}

ObjectSet ReferenceVideo::signals() {
    ObjectSet lit = playfield_signal_ ? 1U << playfield : 0;
    for_each_movable([&]<Object object>() { lit |= exact<object>().signal() ? 1U << object : 0; });
    return lit;
}

std::uint8_t ReferenceVideo::colour_of(ObjectSet signals) const {
    const auto has = [&](Object object) { return (signals >> object & 1) != 0; };
    if (palette_.blanked) return 0;
    if (palette_.priority == Priority::playfield_first && (has(playfield) || has(ball))) return palette_.playfield;
    if (has(player0) || has(missile0)) return palette_.player[0];
    if (palette_.priority == Priority::score && has(playfield)) return palette_.player[x_ < line_pixels / 2 ? 0 : 1];
    if (has(player1) || has(missile1)) return palette_.player[1];
    return has(playfield) || has(ball) ? palette_.playfield : palette_.background;
}

void ReferenceVideo::end_line() {
    if (is_repeating()) {
        screen_.repeat_row();
        objects_ = objects_at_line_start_;
    }
    count_line(motion_.in_progress());
    line_start_ = now_;
    clock_ = 0;
    x_ = -blank_clocks;
    in_blank_ = true;
    blank_extended_ = playfield_signal_ = false;
    for_each_movable([&]<Object object>() { exact<object>().start_line(); });
    objects_at_line_start_ = objects_;
}

}  // namespace woodgrain::emu::tia
