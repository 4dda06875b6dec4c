// The five movable objects, tick by tick. Both video models use these, the fast one only around a disturbance.
//
// The three classes have the same members, so that one template can follow any of them:
//   tick(Tick)     puts out one pixel's signal and moves on
//   start_line()   shows, throughout the blank, the signal that the next tick will give
//   show(pattern)  takes new graphics, and says whether the collision latches notice at once
//   is_drawing()   whether a copy has started and not yet finished
//   is_regular()   whether the copies that start from now on will follow outline()
//   is_at(age)     whether it is as an undisturbed object would be, `age` ticks into a copy
//   go_to(age)     makes it so
//   escapes_warp(at, ticks)  whether an undisturbed object at that position is left as it is by an HMOVE that stops
//                  it on the first pulse, up to three ticks on
//
// What a write does to a copy in progress is not in Atari's documents. The rules here are those that Stella 6.7 shows.
#pragma once

#include <algorithm>
#include <bit>

#include "emu/cpu/inline.h"
#include "emu/tia/position.h"

namespace woodgrain::emu::tia {

// Why an object is ticked. Where HMOVE's pulses meet the ordinary clock, missiles and the ball change shape, which is
// how Cosmic Ark draws its stars.
struct Tick {
    bool moving = false;  // HMOVE has pulses left for this object
    bool visible = true;  // from the ordinary clock, not a pulse in the blank
    int clock = 0;
};

// What all five share: a position counter, and the age of the copy that it last started. A start takes four ticks to
// pass through the counter's divide-by-four stage, and only then can anything show.
class Movable {
public:
    Position position;

    bool is_drawing() const { return drawing_; }

protected:
    static constexpr int start_ticks = 4;

    // Moves the counter and the copy on by a tick, and says whether a new copy began.
    bool count(Copies copies) {
        const bool begins = position.starts(copies);
        position.advance(1);
        drawing_ = drawing_ || begins;
        age_ = begins ? 0 : age_ + (drawing_ ? 1 : 0);
        return begins;
    }
    // A reset also sets the divide-by-four stage, so a copy that it is timing begins its present group of four again.
    void reset_counter(Beam beam, int groups_timed) {
        position.reset(beam);
        if (age_ < start_ticks || groups_timed > 0) {
            age_ = std::min(age_ / start_ticks, groups_timed) * start_ticks + head_start(beam);
        }
    }
    void resume(int ticks_since_start) {
        drawing_ = true;
        age_ = ticks_since_start - 1;
    }

    bool drawing_ = false;
    int age_ = 0;
};

// Eight bits, shown one after another by a marker that moves every 1, 2 or 4 ticks.
class Player : public Movable {
public:
    bool signal() const { return signal_; }
    bool is_regular() const { return scale_ == next_scale_; }
    Outline outline() const { return Outline::of(copies_, 1 + first_pixel_age(), 8 * scale_); }
    // Bit 0 is drawn first.
    std::uint8_t pattern() const { return pattern_; }
    // How far behind the player's counter a missile is when it is unlocked.
    int missile_offset() const { return scale_ == 1 ? 5 : scale_ == 2 ? 8 : 12; }

    void tick(Tick /*tick*/) {
        start_line();
        if (count(copies_)) marker_ = 1;
        if (!is_scanning()) return;
        if (const int shown = pixels_shown(); shown != 0 && (shown & (scale_ - 1)) == 0) marker_ <<= 1;
        drawing_ = marker_ <= 0x80;
        if (rescale_in_ > 0 && --rescale_in_ == 0) scale_ = next_scale_;
    }
    void start_line() { signal_ = is_scanning() && (pattern_ & marker_) != 0; }
    bool show(std::uint8_t pattern) {
        pattern_ = pattern;
        if (is_scanning()) start_line();
        return is_scanning();
    }
    void stop_drawing() { drawing_ = signal_ = false; }
    bool is_at(int age) const { return age_ == age - 1 && marker_ == undisturbed_marker(); }
    void go_to(int age) {
        resume(age);
        marker_ = undisturbed_marker();
    }
    bool escapes_warp(Position /*at*/, int /*ticks*/) const { return true; }

    void reset(Beam beam) { reset_counter(beam, 0); }
    void set_size(std::uint8_t nusiz, Beam beam);

private:
    // A player is a tick later than a missile, and a stretched one two.
    int first_pixel_age() const { return start_ticks + (scale_ == 1 ? 1 : 2); }
    int pixels_shown() const { return age_ - first_pixel_age(); }
    bool is_scanning() const { return drawing_ && pixels_shown() >= 0; }
    unsigned undisturbed_marker() const { return 1U << (std::max(pixels_shown(), 0) >> scale_ / 2); }
    void rescale(Beam beam);

    std::uint8_t pattern_ = 0;
    Copies copies_ = one_copy;
    bool signal_ = false;
    unsigned marker_ = 1;
    int scale_ = 1;
    int next_scale_ = 1;
    int rescale_in_ = 0;  // scanning ticks until next_scale_ takes over
};

// What missiles and the ball have in common: a run of 1, 2, 4 or 8 pixels.
class Bar : public Movable {
public:
    bool signal() const { return covering_ && enabled_; }
    std::uint8_t pattern() const { return enabled_ ? 0xFF : 0; }

    void start_line() { covering_ = drawing_ && age_ >= start_ticks; }
    bool show(std::uint8_t pattern) {
        enabled_ = pattern != 0;
        return true;
    }
    void stop_drawing() { drawing_ = covering_ = false; }
    bool is_at(int age) const { return age_ == age - 1; }
    void go_to(int age) { resume(age); }

protected:
    // What becomes of a run that begins while HMOVE's pulses are coming.
    struct Warp {
        std::uint8_t ticks_gained;
        std::uint8_t width;
    };
    // By where it begins in the four clocks between pulses, and by its own width.
    static constexpr std::array<std::array<Warp, 4>, 4> warps{{
        {{{0, 1}, {0, 2}, {0, 4}, {0, 8}}},
        {{{0, 1}, {0, 2}, {0, 4}, {0, 8}}},
        {{{0, 0}, {0, 0}, {0, 0}, {0, 0}}},
        {{{1, 2}, {1, 2}, {0, 4}, {0, 8}}},
    }};
    Warp warp_at(int phase) const {
        return warps[static_cast<std::size_t>(phase) % 4]
                    [static_cast<std::size_t>(std::countr_zero(static_cast<unsigned>(width_)))];
    }
    void end_after(int width) { drawing_ = drawing_ && age_ < start_ticks + width; }

    bool enabled_ = false;
    bool covering_ = false;
    int width_ = 1;
    int moving_width_ = 1;  // used in place of width_ while HMOVE moves it
};

class Missile : public Bar {
public:
    bool is_regular() const { return true; }
    Outline outline() const { return Outline::of(copies(), 1 + start_ticks, width_); }
    bool is_at(int age) const { return Bar::is_at(age) && (age_ < start_ticks || moving_width_ == width_); }
    void go_to(int age) {
        Bar::go_to(age);
        moving_width_ = width_;
    }

    // A missile is warped as it comes into view.
    void tick(Tick tick) {
        const bool emerges = drawing_ && age_ == start_ticks - 1;
        const Warp warp = warp_at(emerges && tick.moving && tick.visible ? tick.clock + 1 : 0);
        age_ += warp.ticks_gained;
        start_line();
        if (!count(copies()) && emerges) moving_width_ = warp.width;
        end_after(tick.moving ? moving_width_ : width_);
    }
    bool escapes_warp(Position at, int ticks) const {
        const int age = at.ticks_since_start(copies());
        return age > start_ticks || age + ticks <= start_ticks;
    }

    void reset(Beam beam);
    void set_size(std::uint8_t nusiz);
    void lock() { locked_ = true; }
    void unlock(const Player& player);

private:
    Copies copies() const { return locked_ ? no_copies : copies_; }

    Copies copies_ = one_copy;
    bool locked_ = false;
};

class Ball : public Bar {
public:
    bool is_regular() const { return moving_width_ == warp_at(pulse_phase_).width; }
    Outline outline() const { return Outline::of(one_copy, 1 + start_ticks, width_); }

    // The ball is warped as it starts.
    void tick(Tick tick) {
        const bool warping = tick.moving && tick.visible;
        start_line();
        if (count(one_copy)) {
            const Warp warp = warp_at(pulse_phase_);
            age_ = warping ? warp.ticks_gained : 0;
            moving_width_ = warp.width;
        }
        end_after(warping ? moving_width_ : width_);
    }
    // The ball's warp depends on its count at the latest motion pulse, whichever objects that pulse was for.
    void note_pulse(int count) { pulse_phase_ = 2 * line_pixels - count; }
    bool escapes_warp(Position at, int ticks) const {
        const bool keeps_phase = (pulse_phase_ + at.count() + ticks) % 4 == 0;
        const bool is_clear =
            at.ticks_since_start(one_copy) > start_ticks + width_ && at.ticks_until_start(one_copy) >= ticks;
        const Warp warp = warp_at(pulse_phase_);
        return keeps_phase && (is_clear || (warp.ticks_gained == 0 && warp.width == width_));
    }

    // Unlike the others, the ball starts to draw when it is reset.
    void reset(Beam beam) {
        resume(1);
        reset_counter(beam, 0);
    }
    void set_width(int width) { width_ = width; }

private:
    int pulse_phase_ = 0;
};

// Bits 4 and 5 of NUSIZ or CTRLPF.
constexpr int bar_width(std::uint8_t value) { return 1 << (value >> 4 & 3); }

struct Objects {
    std::array<Player, 2> players;
    std::array<Missile, 2> missiles;
    Ball ball;

    template <Object object>
    auto& get() {
        if constexpr (object == tia::ball) {
            return ball;
        } else if constexpr (object >= missile0) {
            return missiles[object - missile0];
        } else {
            return players[object];
        }
    }
};

// Jumps over the ticks, up to a limit, in which an object does nothing but count. Returns how many there were.
template <class State>
WOODGRAIN_INLINE int skip_idle_ticks(State& state, int limit) {
    const int ticks =
        state.is_drawing() ? 0 : std::min(limit, state.position.ticks_until_start(state.outline().copies));
    if (ticks > 0) {
        state.stop_drawing();
        state.position.advance(ticks);
    }
    return ticks;
}

// Calls `action.operator()<object>()` for each movable object.
template <class Action>
void for_each_movable(Action action) {
    action.template operator()<player0>();
    action.template operator()<player1>();
    action.template operator()<missile0>();
    action.template operator()<missile1>();
    action.template operator()<ball>();
}

}  // namespace woodgrain::emu::tia
