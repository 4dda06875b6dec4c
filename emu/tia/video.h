// What the two video models have in common: the registers, and what a write to each one means. How the picture then
// comes about is the model's business. It derives from Video<Model>, and supplies:
//
//   run_to(time)            brings the beam there; the calls below all happen at that moment
//   beam()                  where it is
//   exact<object>()         the object, up to date, to be changed
//   motion()                likewise, HMOVE's state
//   is_steady(object)       true only if it is known to be following its outline
//   may_have_drawn(object)  false only if it is known to have no pixels on this line
//   show<object>(bits)      gives the object new graphics
//   before_recolouring()    called before the palette changes
//   after_playfield()       called after the playfield's bits or reflection change
//   update_collisions()     brings `collisions_` up to date
//   cut_line()              RSYNC
//   expect_hmove()          called after `hmove_due_` is set
//   stop_repeating()        called when a repeated line is disturbed
//
// One habit of Stella's is kept because it shows in pictures: once two lines have ended with no write that disturbs
// the picture, each further line repeats the last, and objects and collisions stand still until the next such write.
#pragma once

#include <limits>
#include <utility>

#include "emu/cpu/inline.h"
#include "emu/tia/motion.h"
#include "emu/tia/objects.h"
#include "emu/tia/screen.h"

namespace woodgrain::emu::tia {

template <class Model>
class Video {
public:
    const Screen& screen() const { return screen_; }
    void set_painting(bool paints) { screen_.set_painting(paints); }
    // Whether a write to GRP0 or GRP1 would change the other objects' delayed graphics.
    bool would_shift_graphics(Register reg) const {
        return reg == Register::grp0 ? graphics_[1].is_stale() : graphics_[0].is_stale() || ball_enable_.is_stale();
    }

protected:
    static constexpr Time no_hmove = std::numeric_limits<Time>::max();

    // VDEL chooses between the value last written and the one from before the other player's last write.
    struct Delayable {
        std::uint8_t fresh = 0;
        std::uint8_t old = 0;
        bool delayed = false;

        std::uint8_t shown() const { return delayed ? old : fresh; }
        bool is_stale() const { return old != fresh; }
        // Both return whether what is shown has changed.
        bool set(std::uint8_t value) { return std::exchange(fresh, value) != value && !delayed; }
        bool shift() { return std::exchange(old, fresh) != fresh && delayed; }
    };

    explicit Video(ScreenFormat format) : screen_(format) {}

    // `now` is the end of the write's cycle.
    WOODGRAIN_INLINE void write_register(Register reg, std::uint8_t value, Time now);
    std::uint8_t read_collisions(unsigned index, Time now) {
        model().run_to(now);
        model().update_collisions();
        return static_cast<std::uint8_t>((collisions_ >> 2 * index & 3) << 6);
    }

    bool is_repeating() const { return calm_lines_ >= 2; }
    void count_line(bool objects_moving) {
        screen_.next_line();
        // Stella repeats no lines while it is single-stepped, which is how frame 1 of a recording is reached.
        if (screen_.is_on_first_row() || screen_.frames_begun() < 2) {
            calm_lines_ = 0;
        } else if (!objects_moving && !is_repeating()) {
            ++calm_lines_;
        }
    }
    WOODGRAIN_INLINE void disturb() {
        if (is_repeating()) [[unlikely]] {
            model().stop_repeating();
        }
        calm_lines_ = 0;
    }

    Time line_start_ = 0;
    Time hmove_due_ = no_hmove;
    Palette palette_;
    std::array<std::uint8_t, 3> playfield_{};  // PF0 to PF2 as written, less PF0's unused bits
    bool playfield_reflected_ = false;
    Collisions collisions_ = 0;

private:
    Model& model() { return static_cast<Model&>(*this); }
    static constexpr Object player_of(std::size_t side) { return static_cast<Object>(player0 + side); }
    static constexpr Object missile_of(std::size_t side) { return static_cast<Object>(missile0 + side); }

    template <std::size_t side>
    WOODGRAIN_INLINE void show_player() {
        disturb();
        const std::uint8_t bits = graphics_[side].shown();
        model().template show<player_of(side)>(player_reflected_[side] ? bits : reversed_bits[bits]);
    }
    template <std::size_t side>
    void show_missile() {
        disturb();
        model().template show<missile_of(side)>(is_missile_shown(side) ? 0xFF : 0);
    }
    void show_ball() {
        disturb();
        model().template show<ball>(ball_enable_.shown() != 0 ? 0xFF : 0);
    }
    bool is_missile_shown(std::size_t side) const { return missile_enabled_[side] && !missile_locked_[side]; }

    template <Object object>
    void reset() {
        disturb();
        model().template exact<object>().reset(model().beam());
    }
    template <std::size_t side>
    void set_size(std::uint8_t nusiz);
    template <std::size_t side>
    void lock_missile(bool locked);
    void set_player_colour(std::size_t side, std::uint8_t value);
    void set_colour(std::uint8_t& colour, std::uint8_t value);
    void set_vsync(bool on);
    void set_blanked(bool blanked);
    void set_playfield_control(std::uint8_t value);
    WOODGRAIN_INLINE void set_playfield(std::size_t index, std::uint8_t value) {
        if (std::exchange(playfield_[index], value) == value) return;
        disturb();
        model().after_playfield();
    }
    // Returns whether the flag has changed.
    static bool set_flag(bool& flag, int bit) { return std::exchange(flag, bit != 0) != (bit != 0); }

    std::array<Delayable, 2> graphics_;
    Delayable ball_enable_;
    std::array<bool, 2> player_reflected_{};
    std::array<bool, 2> missile_enabled_{};
    std::array<bool, 2> missile_locked_{};
    std::array<std::uint8_t, 2> sizes_{};
    int ball_width_ = 1;
    int calm_lines_ = 0;

protected:
    Screen screen_;  // last, to keep its picture from spreading the other members apart
};

}  // namespace woodgrain::emu::tia
