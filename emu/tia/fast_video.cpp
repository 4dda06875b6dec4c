#include "emu/tia/fast_video.h"

#include <algorithm>

#include "emu/tia/painter.h"
#include "emu/tia/video_writes.h"

namespace woodgrain::emu::tia {

WOODGRAIN_INLINE void FastVideo::run_to(Time time) {
    if (time >= next_event_) run_events(time);
    clock_ = static_cast<int>(time - line_start_);
}

// A block is sampled on its first pixel, and the reflection of the whole right half just before the middle.
WOODGRAIN_INLINE void FastVideo::after_playfield() {
    const auto [pf0, pf1, pf2] = playfield_;
    const auto forwards = static_cast<PlayfieldBlocks>(pf0 >> 4 | reversed_bits[pf1] << 4 | pf2 << 12);
    const auto backwards = static_cast<PlayfieldBlocks>(reversed_bits[pf2] | pf1 << 8 | reversed_bits[pf0] << 16);
    const auto line = [&](bool reflected) { return forwards | (reflected ? backwards : forwards) << 20; };

    const int x = std::max(clock_ - blank_clocks, 0);
    if (x < line_pixels / 2) right_half_reflected_ = playfield_reflected_;
    steady_blocks_ = line(playfield_reflected_);
    blocks_ = select(~PlayfieldBlocks{0} << (x + 3) / 4, line(right_half_reflected_), blocks_);
}

void FastVideo::write(Register reg, std::uint8_t value, Time now) { write_register(reg, value, now); }

std::uint8_t FastVideo::read(unsigned collision_register, Time now) { return read_collisions(collision_register, now); }

Beam FastVideo::beam() const {
    if (clock_ >= objects_.blank_end()) return Beam::visible;
    return clock_ >= hmove_blank_clocks - clocks_per_cycle ? Beam::end_of_hmove_blank : Beam::blank;
}

void FastVideo::before_recolouring() {
    if (clock_ <= painted_to_ || is_repeating()) return;
    objects_.catch_up(clock_);
    paint_to(clock_);
}

void FastVideo::update_collisions() {
    if (is_repeating()) return;
    objects_.catch_up(clock_);
    collide_to(clock_);
}

void FastVideo::paint_to(int clock) {
    if (std::uint8_t* row = screen_.row(); row != nullptr && clock > painted_to_) {
        paint(row, painted_to_ - blank_clocks, clock - blank_clocks, {objects_.masks(), objects_.lit(), blocks_},
              palette_);
    }
    painted_to_ = clock;
}

void FastVideo::collide_to(int clock) {
    const int first = std::exchange(collided_to_, clock);
    const ObjectSet lit = objects_.lit();
    if (lit == 0 || palette_.blanked || (blocks_ == 0 && std::has_single_bit(lit))) return;
    collisions_ |=
        collide({objects_.masks(), lit, blocks_}, objects_.sampled_clocks() & LineMask::between(first, clock));
}

WOODGRAIN_INLINE void FastVideo::finish_line() {
    if (is_repeating()) {
        screen_.repeat_row();
        return;
    }
    objects_.catch_up(line_clocks);
    paint_to(line_clocks);
    collide_to(line_clocks);
}

WOODGRAIN_INLINE void FastVideo::start_line(Time start) {
    count_line(objects_.are_moving());
    line_start_ = start;
    painted_to_ = blank_clocks;
    collided_to_ = 0;
    blocks_ = steady_blocks_;
    right_half_reflected_ = playfield_reflected_;
    objects_.start_line();
}

void FastVideo::run_events(Time time) {
    for (;;) {
        const Time line_end = line_start_ + line_clocks;
        if (hmove_due_ < std::min(time, line_end)) [[unlikely]] {
            start_hmove();
        }
        if (time < line_end) break;
        finish_line();
        start_line(line_end);
    }
    next_event_ = std::min(line_start_ + line_clocks, hmove_due_);
}

void FastVideo::expect_hmove() { next_event_ = std::min(next_event_, hmove_due_); }

void FastVideo::start_hmove() {
    clock_ = static_cast<int>(std::exchange(hmove_due_, no_hmove) - line_start_);
    disturb();
    objects_.start_hmove(clock_);
    if (objects_.blank_end() == hmove_blank_clocks && painted_to_ < hmove_blank_clocks) {
        if (std::uint8_t* row = screen_.row()) std::fill_n(row, hmove_blank_clocks - blank_clocks, 0);
        painted_to_ = hmove_blank_clocks;
    }
}

void FastVideo::cut_line() {
    const int cut = clock_;
    const bool visible = beam() == Beam::visible;
    if (hmove_due_ == line_start_ + cut) start_hmove();
    objects_.cut_line(cut);

    const int end = visible ? cut + rsync_clocks : cut;
    paint_to(end);
    collide_to(end);
    if (std::uint8_t* row = screen_.row()) std::fill(row + std::max(end - blank_clocks, 0), row + line_pixels, 0);
    start_line(line_start_ + cut + rsync_clocks);
    next_event_ = line_start_;
}

}  // namespace woodgrain::emu::tia
