#include "emu/tia/object_tracker.h"

#include <algorithm>
#include <utility>

namespace woodgrain::emu::tia {

namespace {

constexpr int wrap_pixel(int pixel) { return pixel < line_pixels ? pixel : pixel - line_pixels; }

// A run of pixels, which may wrap around to the left edge.
LineMask pixel_run(int left, int width) {
    const LineMask run = LineMask::between(blank_clocks + left, blank_clocks + wrap_pixel(left + width));
    return left + width < line_pixels ? run : run ^ LineMask::from(blank_clocks);
}

}  // namespace

constinit const std::array<std::array<std::uint32_t, 256>, 3> ObjectTracker::tiles = [] {
    std::array<std::array<std::uint32_t, 256>, 3> table{};
    for (std::size_t shift = 0; shift < table.size(); ++shift) {
        for (std::uint32_t pattern = 0; pattern < 256; ++pattern) {
            for (unsigned bit = 0; bit < 32; ++bit) table[shift][pattern] |= (pattern >> (bit >> shift) % 8 & 1) << bit;
        }
    }
    return table;
}();

// Clocks during HMOVE that are all blank or all visible.
struct ObjectTracker::Stretch {
    int first;
    int end;
    bool visible;
    int first_pulse;  // its clock
    int pulses;
};

// Recreates a steady object's state by replaying the copy that it is in, if any.
template <Object object>
void ObjectTracker::unsettle(int clock) {
    auto& state = objects_.get<object>();
    Track& track = tracks_[object];
    const Outline outline = state.outline();
    state.position.set(track.first_count + std::max(clock - blank_clocks, 0));
    state.stop_drawing();
    if (const int age = state.position.ticks_since_start(outline.copies); age < outline.lead + outline.width) {
        state.position.set(state.position.count() - age);
        for (int tick = 0; tick < age; ++tick) state.tick({});
        state.start_line();
    }
    track.followed_to = clock;
    unsteady_ |= 1U << object;
    steadily_lit_ &= ~(1U << object);
    steady_masks_[object] = {};
    masks_[object] = masks_[object] & LineMask::between(0, clock);
}

template <Object object>
void ObjectTracker::settle(int clock) {
    const auto& state = objects_.get<object>();
    Track& track = tracks_[object];
    const Outline outline = state.outline();
    track.first_count = wrap_pixel(state.position.count() + line_clocks - clock);
    track.left = wrap_pixel(wrap_pixel(line_pixels - track.first_count) + outline.lead);
    track.scale_shift = outline.width / 16;
    track.outline = {};
    track.covers_first_pixel = false;
    for (unsigned copies = outline.copies; copies != 0; copies &= copies - 1) {
        const int left = wrap_pixel(track.left + copy_counts[static_cast<std::size_t>(std::countr_zero(copies))]);
        track.outline |= pixel_run(left, outline.width);
        if (left == 0 || left + outline.width > line_pixels) track.covers_first_pixel = true;
    }
    unsteady_ &= ~(1U << object);
    draw_steady<object>(state.pattern(), clock);
}

// Brings an unsteady object up to a clock, or to where it becomes steady.
template <Object object>
void ObjectTracker::follow(int clock) {
    auto& state = objects_.get<object>();
    int now = std::exchange(tracks_[object].followed_to, clock);
    if (now < blank_end_) {
        const int end = std::min(clock, blank_end_);
        if (state.signal()) light(object, now, end);
        now = end;
    }
    while (now < clock) {
        if (!state.is_drawing()) {
            const Outline outline = state.outline();
            const int until_clear = outline.lead + outline.width - state.position.ticks_since_start(outline.copies);
            if (until_clear <= 0 && state.is_regular()) return settle<object>(now);
            int idle = std::min(clock - now, state.position.ticks_until_start(outline.copies));
            if (until_clear > 0) idle = std::min(idle, until_clear);
            if (idle > 0) {
                state.stop_drawing();
                state.position.advance(idle);
                now += idle;
                continue;
            }
        }
        state.tick({});
        if (state.signal()) light(object, now, now + 1);
        ++now;
    }
}

template <Object object>
void ObjectTracker::make_exact(int clock) {
    if (!is_steady(object)) follow<object>(clock);
    if (is_steady(object)) unsettle<object>(clock);
}

template <Object object>
void ObjectTracker::show_unsteady(std::uint8_t pattern, int clock) {
    follow<object>(clock);
    const bool noticed = objects_.get<object>().show(pattern);
    if (is_steady(object)) {
        draw_steady<object>(pattern, clock);
    } else if (noticed) {
        sample(clock);
    }
}

void ObjectTracker::follow_all(int clock) {
    for_each_movable([&]<Object object>() {
        if (!is_steady(object)) follow<object>(clock);
    });
}

void ObjectTracker::start_unsteady_line() {
    for_each_movable([&]<Object object>() {
        objects_.get<object>().start_line();
        tracks_[object].followed_to = 0;
    });
}

void ObjectTracker::start_hmove(int clock) {
    for_each_movable([&]<Object object>() { make_exact<object>(clock); });
    moved_to_ = clock;
    if (clock == 0 || clock >= blank_end_) return;
    if (blank_end_ == blank_clocks) sampled_ = sampled_ ^ LineMask::between(blank_clocks, hmove_blank_clocks);
    blank_end_ = hmove_blank_clocks;
}

void ObjectTracker::move(Motion& motion, int clock) {
    if (moved_to_ < std::min(clock, blank_end_)) move_all(motion, std::min(clock, blank_end_));
    if (moved_to_ < clock && motion.in_progress()) move_all(motion, clock);
}

void ObjectTracker::move_all(Motion& motion, int end) {
    constexpr int period = Motion::pulse_clocks;
    std::array<int, movable_count> pulses_left{};
    for (std::size_t object = 0; object < movable_count; ++object) {
        pulses_left[object] = motion.is_moving(object) ? motion.pulses_left(object) : -1;
    }
    // One more pulse follows the last that any object takes, and ends the HMOVE.
    const int most_left = std::ranges::max(pulses_left);
    const int first_pulse = (moved_to_ + period - 1) & -period;
    end = std::min(end, first_pulse + period * most_left + 1);
    const Stretch stretch{moved_to_, end, moved_to_ >= blank_end_, first_pulse,
                          (end - first_pulse + period - 1) / period};

    for_each_movable([&]<Object object>() {
        move_object<object>(stretch, pulses_left[object]);
        if (pulses_left[object] < stretch.pulses) motion.stop(object);
    });
    const int sampled_end = std::min(end, first_pulse + period * most_left);
    sampled_ |= LineMask::between(moved_to_, sampled_end) & LineMask::tiled(0x11111111);
    motion.count_pulses(stretch.pulses);
    moved_to_ = end;
}

// `pulses_left` is -1 for an object that has already stopped.
template <Object object>
void ObjectTracker::move_object(const Stretch& stretch, int pulses_left) {
    constexpr int period = Motion::pulse_clocks;
    auto& state = objects_.get<object>();
    tracks_[object].followed_to = stretch.end;

    const int ticks = stretch.visible ? stretch.end - stretch.first : std::clamp(pulses_left, 0, stretch.pulses);
    if (!state.is_drawing() && !state.signal() && ticks <= state.position.ticks_until_start(state.outline().copies)) {
        if constexpr (object == ball) {
            const int before_last_pulse = stretch.visible
                                              ? stretch.first_pulse + period * (stretch.pulses - 1) - stretch.first
                                              : std::min(ticks, stretch.pulses - 1);
            if (stretch.pulses > 0) state.note_pulse(state.position.count() + before_last_pulse);
        }
        if (ticks > 0) state.stop_drawing();
        state.position.advance(ticks);
        return;
    }

    const int stop_clock = stretch.first_pulse + period * pulses_left;
    for (int clock = stretch.first, next = 0; clock < stretch.end; clock = next) {
        const bool is_pulse = clock % period == 0;
        const bool moving = clock < stop_clock;
        if constexpr (object == ball) {
            if (is_pulse) state.note_pulse(state.position.count());
        }
        if (stretch.visible || (is_pulse && moving)) state.tick({moving, stretch.visible, clock});
        next = stretch.visible ? clock + 1 : std::min((clock + period) & -period, stretch.end);
        if (state.signal()) light(object, clock, next);
    }
}

void ObjectTracker::cut_line(const Motion& motion, int clock) {
    for_each_movable([&]<Object object>() {
        auto& state = exact<object>(clock);
        for (int i = 0; i < rsync_clocks && clock >= blank_end_; ++i) {
            state.tick({motion.is_moving(object), true, line_clocks - rsync_clocks + i});
            if (state.signal()) light(object, clock + i, clock + i + 1);
        }
        tracks_[object].followed_to = clock + rsync_clocks;
    });
}

template void ObjectTracker::make_exact<player0>(int);
template void ObjectTracker::make_exact<player1>(int);
template void ObjectTracker::make_exact<missile0>(int);
template void ObjectTracker::make_exact<missile1>(int);
template void ObjectTracker::make_exact<ball>(int);
template void ObjectTracker::show_unsteady<player0>(std::uint8_t, int);
template void ObjectTracker::show_unsteady<player1>(std::uint8_t, int);
template void ObjectTracker::show_unsteady<missile0>(std::uint8_t, int);
template void ObjectTracker::show_unsteady<missile1>(std::uint8_t, int);
template void ObjectTracker::show_unsteady<ball>(std::uint8_t, int);

}  // namespace woodgrain::emu::tia
