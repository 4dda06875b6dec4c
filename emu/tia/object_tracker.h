// Follows the movable objects through a scanline, and gives each one's signal as a mask.
//
// Nearly always an object is *steady*: it draws the same outline on every line, so its mask is known in advance, its
// counter is not ticked, and new graphics cost one AND. A reset, a new size or HMOVE makes it *unsteady*: its exact
// state is worked out, and it is followed tick by tick while it draws, and in one jump while it doesn't, until it is
// back on its outline.
#pragma once

#include <bit>

#include "emu/cpu/inline.h"
#include "emu/tia/line_mask.h"
#include "emu/tia/motion.h"
#include "emu/tia/objects.h"

namespace woodgrain::emu::tia {

class ObjectTracker {
public:
    // Final for the clocks that `catch_up` has covered, and a forecast for the rest.
    const ObjectMasks& masks() const { return masks_; }
    // The objects whose masks may not be empty.
    ObjectSet lit() const { return lit_; }
    bool is_steady(Object object) const { return (unsteady_ >> object & 1) == 0; }
    // The clocks on which the collision latches look at the signals: all that are visible, and a few in the blank.
    const LineMask& sampled_clocks() const { return sampled_; }
    bool are_moving() const { return motion_.in_progress(); }
    int blank_end() const { return blank_end_; }

    // The clocks given to these must not go back within a line.
    void catch_up(int clock) {
        if (unsteady_ != 0 || motion_.in_progress()) follow_all(clock);
    }
    template <Object object>
    auto& exact(int clock) {
        make_exact<object>(clock);
        return objects_.get<object>();
    }
    template <Object object>
    WOODGRAIN_INLINE void show(std::uint8_t pattern, int clock);

    Motion& motion(int clock) {
        move(clock);
        return motion_;
    }
    // Nothing more will be written before `next_write`, which may be past the end of the line.
    void start_hmove(int clock, int next_write);
    // Runs the last three clocks of a line that RSYNC cuts short.
    void cut_line(int clock);

    WOODGRAIN_INLINE void start_line() {
        if ((lit_ | steadily_lit_) != 0) masks_ = steady_masks_;
        lit_ = steadily_lit_;
        blank_end_ = blank_clocks;
        sampled_ = LineMask::from(blank_clocks);
        moved_to_ = 0;
        if (unsteady_ != 0) start_unsteady_line();
    }

private:
    // Where an outline falls on the line. Kept from one HMOVE to the next, as most objects do not move.
    struct Placement {
        LineMask pixels;
        Outline outline;
        int first_count = 0;
        int left = 0;  // the pixel on which the main copy begins
        bool covers_first_pixel = false;

        void set(Outline new_outline, int new_first_count);
    };
    struct Track {
        Placement placement;
        bool is_placed = false;  // hidden objects are placed only once they are shown
        int first_count = 0;     // a steady object's count at pixel 0
        int followed_to = 0;     // the clock at which an unsteady object's state holds
    };
    struct Stretch;

    // For each scale, a player's eight bits stretched and repeated to fill a word.
    static const std::array<std::array<std::uint32_t, 256>, 3> tiles;

    template <Object object>
    WOODGRAIN_INLINE void draw_steady(std::uint8_t pattern, int clock);
    template <Object object>
    void show_unsteady(std::uint8_t pattern, int clock);
    template <Object object>
    void make_exact(int clock);
    template <Object object>
    void unsettle(int clock);
    template <Object object>
    void place() {
        Track& track = tracks_[object];
        const Outline outline = objects_.get<object>().outline();
        if (track.first_count != track.placement.first_count || outline != track.placement.outline) {
            track.placement.set(outline, track.first_count);
        }
        track.is_placed = true;
    }
    template <Object object>
    void settle(int clock);
    template <Object object>
    void follow(int clock);
    template <Object object>
    void move_in_blank(const Stretch& stretch, int pulses_left);
    template <Object object>
    void move_in_view(const Stretch& stretch, int pulses_left);
    template <Object object>
    bool finish_copy_at_once(int clock, int end);
    template <Object object>
    bool sits_out_hmove(int clock);
    void pulse_stopped_ball(int clock);
    void follow_all(int clock);
    // Runs HMOVE's pulses up to a clock, or until they are over. Only unsteady objects are affected.
    void move(int clock) {
        if (motion_.in_progress() && moved_to_ < clock) run_pulses(clock);
    }
    void run_pulses(int clock);
    void run_stretch(int end);
    void start_unsteady_line();
    void light(Object object, int first, int end) {
        masks_[object] |= LineMask::between(first, end);
        lit_ |= 1U << object;
    }
    void sample(int clock) { sampled_ |= LineMask::between(clock, clock + 1); }

    ObjectMasks masks_;
    ObjectMasks steady_masks_;  // what each steady object draws on a whole line; empty for the others
    LineMask sampled_ = LineMask::from(blank_clocks);
    ObjectSet lit_ = 0;
    ObjectSet steadily_lit_ = 0;
    ObjectSet unsteady_ = (1U << movable_count) - 1;
    int blank_end_ = blank_clocks;
    int moved_to_ = 0;
    std::array<Track, movable_count> tracks_;
    Objects objects_;
    Motion motion_;
};

template <Object object>
WOODGRAIN_INLINE void ObjectTracker::show(std::uint8_t pattern, int clock) {
    if (!is_steady(object)) [[unlikely]] {
        show_unsteady<object>(pattern, clock);
        return;
    }
    objects_.get<object>().show(pattern);
    draw_steady<object>(pattern, clock);
    if (clock < blank_end_ && (object >= missile0 || tracks_[object].placement.covers_first_pixel)) sample(clock);
}

// Copies are 16, 32 or 64 pixels apart and a line is five words long, so one rotated word lines up with all of them.
template <Object object>
WOODGRAIN_INLINE void ObjectTracker::draw_steady(std::uint8_t pattern, int clock) {
    if (!tracks_[object].is_placed) [[unlikely]] {
        place<object>();
    }
    const Placement& placed = tracks_[object].placement;
    const std::uint32_t tile = object >= missile0
                                   ? pattern * 0x01010101U
                                   : std::rotl(tiles[placed.outline.scale_shift()][pattern], placed.left);
    LineMask mask = placed.pixels & LineMask::tiled(tile);
    if (placed.covers_first_pixel && (tile & 1) != 0) [[unlikely]] {
        mask |= LineMask::between(0, blank_clocks);
    }
    steady_masks_[object] = mask;
    masks_[object] = select(LineMask::from(clock), mask, masks_[object]);
    steadily_lit_ = (steadily_lit_ & ~(1U << object)) | (pattern != 0 ? 1U << object : 0);
    lit_ |= steadily_lit_;
}

}  // namespace woodgrain::emu::tia
