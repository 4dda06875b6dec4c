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
//
// What a write does to a copy in progress is not in Atari's documents. The rules here are those that Stella 6.7 shows.
#pragma once

#include <algorithm>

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

class Player {
public:
    Position position;

    bool signal() const { return signal_; }
    bool is_drawing() const { return drawing_; }
    bool is_regular() const { return scale_ == next_scale_; }
    Outline outline() const { return Outline::of(copies_, 1 + start_delay + first_step(), 8 * scale_); }
    // Bit 0 is drawn first.
    std::uint8_t pattern() const { return pattern_; }
    // How far behind the player's counter a missile is when it is unlocked.
    int missile_offset() const { return scale_ == 1 ? 5 : scale_ == 2 ? 8 : 12; }

    void tick(Tick /*tick*/) {
        start_line();
        if (position.starts(copies_)) {
            drawing_ = true;
            step_ = -start_delay;
            bit_ = 0;
        } else if (drawing_) {
            scan();
        }
        position.advance(1);
    }
    void start_line() { signal_ = is_scanning() && (pattern_ >> bit_ & 1) != 0; }
    bool show(std::uint8_t pattern) {
        pattern_ = pattern;
        if (is_scanning()) start_line();
        return is_scanning();
    }
    void stop_drawing() { drawing_ = signal_ = false; }
    bool is_at(int age) const { return step_ == age - 1 - start_delay && bit_ == undisturbed_bit(); }
    void go_to(int age) {
        drawing_ = true;
        step_ = age - 1 - start_delay;
        bit_ = undisturbed_bit();
    }

    void reset(Beam beam);
    void set_size(std::uint8_t nusiz, Beam beam);

private:
    static constexpr int start_delay = 5;

    // Stretched players begin a pixel later.
    int first_step() const { return scale_ == 1 ? 0 : 1; }
    bool is_scanning() const { return drawing_ && step_ >= first_step(); }
    int ticks_in() const { return step_ + start_delay; }
    int undisturbed_bit() const { return std::max(step_ - first_step(), 0) >> scale_ / 2; }
    void scan() {
        const int pixels_done = ++step_ - first_step();
        if (pixels_done > 0 && (pixels_done & (scale_ - 1)) == 0) drawing_ = ++bit_ < 8;
        if (pixels_done >= 0 && rescale_in_ > 0 && --rescale_in_ == 0) scale_ = next_scale_;
    }
    int rescale_delay(bool in_blank) const;

    std::uint8_t pattern_ = 0;
    Copies copies_ = one_copy;
    bool drawing_ = false;
    bool signal_ = false;
    int step_ = 0;  // ticks into the copy, negative during the start delay
    int bit_ = 0;
    int scale_ = 1;
    int next_scale_ = 1;
    int rescale_in_ = 0;  // scanning ticks until next_scale_ takes over
};

// What missiles and the ball have in common: a run of 1, 2, 4 or 8 pixels.
class Bar {
public:
    Position position;

    bool signal() const { return covering_ && enabled_; }
    bool is_drawing() const { return drawing_; }
    std::uint8_t pattern() const { return enabled_ ? 0xFF : 0; }

    void start_line() { covering_ = drawing_ && step_ >= 0; }
    bool show(std::uint8_t pattern) {
        enabled_ = pattern != 0;
        return true;
    }
    void stop_drawing() { drawing_ = covering_ = false; }
    bool is_at(int age) const { return step_ == age - 1 - start_delay; }
    void go_to(int age) {
        drawing_ = true;
        step_ = age - 1 - start_delay;
    }

protected:
    static constexpr int start_delay = 4;

    // How a run that begins between two motion pulses is distorted.
    enum class Warp { none, swallowed, early };
    static constexpr Warp warp_at(int phase) {
        return phase % 4 == 3 ? Warp::early : phase % 4 == 2 ? Warp::swallowed : Warp::none;
    }
    int warped_width(Warp warp) const {
        return warp == Warp::swallowed ? 0 : warp == Warp::early && width_ == 1 ? 2 : width_;
    }
    bool starts_early(Warp warp) const { return warp == Warp::early && width_ < 4; }

    bool enabled_ = false;
    bool drawing_ = false;
    bool covering_ = false;
    int step_ = 0;  // ticks into the run, negative during the start delay
    int width_ = 1;
    int moving_width_ = 1;  // used in place of width_ while HMOVE moves it
};

class Missile : public Bar {
public:
    bool is_regular() const { return true; }
    Outline outline() const { return Outline::of(copies(), 1 + start_delay, width_); }
    bool is_at(int age) const { return Bar::is_at(age) && (step_ < 0 || moving_width_ == width_); }
    void go_to(int age) {
        Bar::go_to(age);
        moving_width_ = width_;
    }

    void tick(Tick tick) {
        start_line();
        const bool about_to_show = drawing_ && step_ == -1;
        const Warp warp = about_to_show && tick.moving && tick.visible ? warp_at(tick.clock + 1) : Warp::none;
        if (starts_early(warp)) covering_ = true;
        if (position.starts(copies())) {
            drawing_ = true;
            step_ = -start_delay;
        } else if (drawing_) {
            if (about_to_show) moving_width_ = warped_width(warp);
            step_ += starts_early(warp) ? 2 : 1;
            drawing_ = step_ < (tick.moving ? moving_width_ : width_);
        }
        position.advance(1);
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
    bool is_regular() const { return moving_width_ == warped_width(warp_); }
    Outline outline() const { return Outline::of(one_copy, 1 + start_delay, width_); }

    void tick(Tick tick) {
        start_line();
        const bool warping = tick.moving && tick.visible;
        if (position.starts(one_copy)) {
            drawing_ = true;
            step_ = -start_delay + (warping && starts_early(warp_) ? 1 : 0);
            moving_width_ = warped_width(warp_);
        } else if (drawing_) {
            drawing_ = ++step_ < (warping ? moving_width_ : width_);
        }
        position.advance(1);
    }
    // The ball's warp depends on its count at the latest motion pulse, whichever objects that pulse was for.
    void note_pulse(int count) { warp_ = warp_at(2 * line_pixels - count); }

    // Unlike the others, the ball starts to draw when it is reset.
    void reset(Beam beam);
    void set_width(int width) { width_ = width; }

private:
    Warp warp_ = Warp::none;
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
