#include "emu/tia/fast_video.h"

#include <algorithm>

#include "emu/tia/painter.h"
#include "emu/tia/video_writes.h"

namespace woodgrain::emu::tia {

constinit const std::array<FastVideo::RegisterBlocks, 2> FastVideo::register_blocks = [] {
    std::array<RegisterBlocks, 2> table{};
    for (std::size_t value = 0; value < 256; ++value) {
        const PlayfieldBlocks bits = value;
        const PlayfieldBlocks reversed = reversed_bits[value];
        const std::array forwards{bits >> 4, reversed << 4, bits << 12};
        const std::array backwards{(reversed & 0x0F) << 16, bits << 8, reversed};
        for (std::size_t reg = 0; reg < forwards.size(); ++reg) {
            table[0][reg][value] = forwards[reg] | forwards[reg] << 20;
            table[1][reg][value] = forwards[reg] | backwards[reg] << 20;
        }
    }
    return table;
}();

void FastVideo::write(Register reg, std::uint8_t value, Time now) { write_register(reg, value, now); }

std::uint8_t FastVideo::read(unsigned collision_register, Time now) { return read_collisions(collision_register, now); }

Beam FastVideo::beam() const {
    if (clock_ >= objects_.blank_end()) return Beam::visible;
    return clock_ >= hmove_blank_clocks - clocks_per_cycle ? Beam::end_of_hmove_blank : Beam::blank;
}

void FastVideo::before_recolouring() {
    if (clock_ <= painted_to_ || is_repeating() || !screen_.is_painting()) return;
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
            start_hmove(time);
        }
        if (time < line_end) break;
        finish_line();
        start_line(line_end);
    }
    next_event_ = std::min(line_start_ + line_clocks, hmove_due_);
}

void FastVideo::expect_hmove() { next_event_ = std::min(next_event_, hmove_due_); }

void FastVideo::start_hmove(Time next_write) {
    clock_ = static_cast<int>(std::exchange(hmove_due_, no_hmove) - line_start_);
    disturb();
    objects_.start_hmove(clock_, static_cast<int>(std::min<Time>(next_write - line_start_, 2 * line_clocks)));
    if (objects_.blank_end() == hmove_blank_clocks && painted_to_ < hmove_blank_clocks) {
        if (std::uint8_t* row = screen_.row()) std::fill_n(row, hmove_blank_clocks - blank_clocks, 0);
        painted_to_ = hmove_blank_clocks;
    }
}

void FastVideo::cut_line() {
    const int cut = clock_;
    const bool visible = beam() == Beam::visible;
    if (hmove_due_ == line_start_ + cut) start_hmove(hmove_due_);
    objects_.cut_line(cut);

    const int end = visible ? cut + rsync_clocks : cut;
    paint_to(end);
    collide_to(end);
    if (std::uint8_t* row = screen_.row()) std::fill(row + std::max(end - blank_clocks, 0), row + line_pixels, 0);
    start_line(line_start_ + cut + rsync_clocks);
    next_event_ = line_start_;
}

}  // namespace woodgrain::emu::tia
