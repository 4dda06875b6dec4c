// ObjectTracker, but for HMOVE, which is in object_motion.cpp.
#include "emu/tia/object_tracker.h"

#include <algorithm>
#include <utility>

namespace woodgrain::emu::tia {

namespace {

constexpr int wrap_pixel(int pixel) { return pixel < line_pixels ? pixel : pixel - line_pixels; }

// A run of pixels, which may wrap around to the left edge.
WOODGRAIN_INLINE LineMask pixel_run(int left, int width) {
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

// A steady object's whole state follows from its count.
template <Object object>
void ObjectTracker::unsettle(int clock) {
    auto& state = objects_.get<object>();
    Track& track = tracks_[object];
    const Outline outline = state.outline();
    state.position.set(track.first_count + std::max(clock - blank_clocks, 0));
    state.stop_drawing();
    if (const int age = state.position.ticks_since_start(outline.copies); age < outline.lead + outline.width) {
        state.go_to(age);
        state.start_line();
    }
    track.followed_to = clock;
    unsteady_ |= 1U << object;
    steadily_lit_ &= ~(1U << object);
    steady_masks_[object] = {};
    masks_[object] = masks_[object] & LineMask::between(0, clock);
}

void ObjectTracker::Placement::set(Outline new_outline, int new_first_count) {
    const int main_left = wrap_pixel(wrap_pixel(line_pixels - new_first_count) + new_outline.lead);
    LineMask covered;
    bool wraps = false;
    for (unsigned copies = new_outline.copies; copies != 0; copies &= copies - 1) {
        const int start = wrap_pixel(main_left + copy_counts[static_cast<std::size_t>(std::countr_zero(copies))]);
        covered |= pixel_run(start, new_outline.width);
        wraps = wraps || start == 0 || start + new_outline.width > line_pixels;
    }
    *this = {covered, new_outline, new_first_count, main_left, wraps};
}

template <Object object>
void ObjectTracker::settle(int clock) {
    const auto& state = objects_.get<object>();
    tracks_[object].first_count = wrap_pixel(state.position.count() + line_clocks - clock);
    tracks_[object].is_placed = false;
    unsteady_ &= ~(1U << object);
    if (state.pattern() != 0) draw_steady<object>(state.pattern(), clock);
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
        const Outline outline = state.outline();
        const int age = state.position.ticks_since_start(outline.copies);
        const int until_clear = outline.lead + outline.width - age;
        const bool on_outline = state.is_drawing() ? until_clear > 0 && state.is_at(age) : until_clear <= 0;
        // A ball that has just been reset must first meet a pulse, if there are any to come.
        const bool awaits_pulse = object == ball && state.is_drawing() && motion_.in_progress();
        if (on_outline && state.is_regular() && !awaits_pulse) {
            settle<object>(now);
            return;
        }
        const int limit = until_clear > 0 ? std::min(clock - now, until_clear) : clock - now;
        if (const int idle = skip_idle_ticks(state, limit); idle > 0) {
            now += idle;
            continue;
        }
        state.tick({});
        if (state.signal()) light(object, now, now + 1);
        ++now;
    }
}

template <Object object>
void ObjectTracker::make_exact(int clock) {
    move(clock);
    if (!is_steady(object)) follow<object>(clock);
    if (is_steady(object)) unsettle<object>(clock);
}

template <Object object>
void ObjectTracker::show_unsteady(std::uint8_t pattern, int clock) {
    move(clock);
    if (!is_steady(object)) follow<object>(clock);
    const bool noticed = objects_.get<object>().show(pattern);
    if (is_steady(object)) {
        draw_steady<object>(pattern, clock);
    } else if (noticed) {
        sample(clock);
    }
}

void ObjectTracker::follow_all(int clock) {
    move(clock);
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

void ObjectTracker::cut_line(int clock) {
    for_each_movable([&]<Object object>() {
        auto& state = exact<object>(clock);
        for (int i = 0; i < rsync_clocks && clock >= blank_end_; ++i) {
            state.tick({motion_.is_moving(object), true, line_clocks - rsync_clocks + i});
            if (state.signal()) light(object, clock + i, clock + i + 1);
        }
        tracks_[object].followed_to = clock + rsync_clocks;
    });
}

template void ObjectTracker::follow<ball>(int);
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
