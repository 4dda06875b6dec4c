// ObjectTracker's handling of HMOVE. The registers say in advance on which pulse each object will stop, so each is
// taken through a whole stretch of pulses by itself, and usually in one jump.
#include <algorithm>

#include "emu/tia/object_tracker.h"

namespace woodgrain::emu::tia {

namespace {

constexpr int pulse_clocks = Motion::pulse_clocks;

// The clock of the first motion pulse at or after a clock.
constexpr int pulse_from(int clock) { return (clock + pulse_clocks - 1) & -pulse_clocks; }

}  // namespace

// Clocks during HMOVE that are all blank or all visible.
struct ObjectTracker::Stretch {
    int first;
    int end;
    int first_pulse;  // its clock
    int pulses;
};

// An object that takes no pulse, from an HMOVE that leaves the blank as it is, can usually stay steady.
template <Object object>
bool ObjectTracker::sits_out_hmove(int clock) {
    if (!is_steady(object) || !motion_.stops_at_once(object)) return false;
    Position position;
    position.set(tracks_[object].first_count + std::max(clock - blank_clocks, 0));
    return objects_.get<object>().escapes_warp(position, pulse_from(clock) - clock);
}

void ObjectTracker::start_hmove(int clock, int next_write) {
    const bool keeps_blank = clock == 0 || clock >= blank_end_;
    const bool is_foreseeable = keeps_blank && next_write > pulse_from(clock);
    catch_up(clock);
    for_each_movable([&]<Object object>() {
        if (!is_foreseeable || !sits_out_hmove<object>(clock)) make_exact<object>(clock);
    });
    motion_.start();
    moved_to_ = clock;
    if (keeps_blank) return;
    if (blank_end_ == blank_clocks) sampled_ = sampled_ ^ LineMask::between(blank_clocks, hmove_blank_clocks);
    blank_end_ = hmove_blank_clocks;
}

void ObjectTracker::run_pulses(int clock) {
    if (moved_to_ < blank_end_) run_stretch(std::min(clock, blank_end_));
    if (moved_to_ < clock && motion_.in_progress()) run_stretch(clock);
}

void ObjectTracker::run_stretch(int end) {
    if (unsteady_ == 0) {
        // Every object is sitting this HMOVE out, so its first pulse is its last.
        if (pulse_from(moved_to_) < end) motion_.pulse();
        moved_to_ = end;
        return;
    }
    std::array<int, movable_count> pulses_left{};
    for (std::size_t object = 0; object < movable_count; ++object) {
        if (motion_.is_moving(object)) pulses_left[object] = motion_.pulses_left(object);
    }
    // One more pulse follows the last that any object takes, and ends the HMOVE.
    const int first_pulse = pulse_from(moved_to_);
    const int final_pulse = first_pulse + pulse_clocks * std::ranges::max(pulses_left);
    end = std::min(end, final_pulse + 1);
    const Stretch stretch{moved_to_, end, first_pulse, (pulse_from(end) - first_pulse) / pulse_clocks};

    if (!motion_.is_moving(ball) && stretch.pulses > 0) pulse_stopped_ball(first_pulse);
    for_each_movable([&]<Object object>() {
        if (!motion_.is_moving(object)) return;
        if (!is_steady(object)) {
            stretch.first < blank_end_ ? move_in_blank<object>(stretch, pulses_left[object])
                                       : move_in_view<object>(stretch, pulses_left[object]);
            tracks_[object].followed_to = end;
        }
        if (pulses_left[object] < stretch.pulses) motion_.stop(object);
    });
    sampled_ |= LineMask::between(moved_to_, std::min(end, final_pulse)) & LineMask::tiled(0x11111111);
    motion_.count_pulses(stretch.pulses);
    moved_to_ = end;
}

// Its count is the same, modulo 4, at every later pulse, and it cannot become steady between a reset and the first.
void ObjectTracker::pulse_stopped_ball(int clock) {
    if (!is_steady(ball)) follow<ball>(clock);
    if (!is_steady(ball)) objects_.ball.note_pulse(objects_.ball.position.count());
}

// In the blank, only pulses tick an object.
template <Object object>
void ObjectTracker::move_in_blank(const Stretch& stretch, int pulses_left) {
    auto& state = objects_.get<object>();
    const int ticks = std::min(pulses_left, stretch.pulses);
    int clock = stretch.first;  // from which the present signal holds
    for (int done = 0; done < ticks;) {
        if (const int idle = state.signal() ? 0 : skip_idle_ticks(state, ticks - done); idle > 0) {
            done += idle;
            continue;
        }
        const int pulse = stretch.first_pulse + pulse_clocks * done++;
        if (state.signal()) light(object, clock, pulse);
        if constexpr (object == ball) state.note_pulse(state.position.count());
        state.tick({.moving = true, .visible = false, .clock = pulse});
        clock = pulse;
    }
    if (state.signal()) light(object, clock, stretch.end);
    if constexpr (object == ball) {
        if (stretch.pulses > 0) state.note_pulse(state.position.count() - (ticks == stretch.pulses ? 1 : 0));
    }
}

// For a copy that started on this clock. Pulses cannot warp a player, and nobody sees a hidden object's warp, so if
// the copy will be over before `end` there is no need to follow it.
template <Object object>
bool ObjectTracker::finish_copy_at_once(int clock, int end) {
    auto& state = objects_.get<object>();
    const Outline outline = state.outline();
    const int left = clock + outline.lead;
    if (left + outline.width > end || (object < missile0 ? !state.is_regular() : state.pattern() != 0)) return false;
    if (state.pattern() != 0) {
        const std::uint32_t tile = std::rotl(tiles[outline.scale_shift()][state.pattern()], left - blank_clocks);
        masks_[object] |= LineMask::between(left, left + outline.width) & LineMask::tiled(tile);
        lit_ |= 1U << object;
    }
    state.stop_drawing();
    state.position.advance(outline.lead + outline.width - 1);
    return true;
}

// In view, pulses add no ticks, but may warp a missile or the ball.
template <Object object>
void ObjectTracker::move_in_view(const Stretch& stretch, int pulses_left) {
    auto& state = objects_.get<object>();
    const int stop_clock = stretch.first_pulse + pulse_clocks * pulses_left;
    for (int clock = stretch.first; clock < stretch.end;) {
        if constexpr (object == ball) {
            if (clock == stretch.first_pulse) state.note_pulse(state.position.count());
        }
        const int next_stop = object == ball && clock < stretch.first_pulse ? stretch.first_pulse : stretch.end;
        if (const int idle = skip_idle_ticks(state, std::min(next_stop, stretch.end) - clock); idle > 0) {
            clock += idle;
            continue;
        }
        const bool starts_copy = !state.is_drawing();
        state.tick({.moving = clock < stop_clock, .visible = true, .clock = clock});
        if (starts_copy && clock >= stretch.first_pulse && finish_copy_at_once<object>(clock, stretch.end)) {
            clock += state.outline().lead + state.outline().width;
            continue;
        }
        if (state.signal()) light(object, clock, clock + 1);
        ++clock;
    }
}

}  // namespace woodgrain::emu::tia
