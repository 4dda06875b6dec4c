// The TIA's six input pins: four time the charging of a capacitor through a paddle, and two are fire buttons.
#pragma once

#include <optional>

#include "emu/tia/screen.h"

namespace woodgrain::emu::tia {

class Inputs {
public:
    static constexpr std::size_t paddle_count = 4;

    explicit Inputs(ScreenFormat format) : clocks_per_second_(format.frames_per_second * format.lines * line_clocks) {}

    void set_paddle(std::size_t index, std::optional<std::uint8_t> position, Time now);
    void set_button(std::size_t index, bool pressed) { buttons_[index].pressed = pressed; }
    // As a keypad or a Genesis pad does, where there is no paddle.
    void pull_up(std::size_t index, bool is_high) { paddles_[index].is_pulled_up = is_high; }
    // Bit 7 grounds the capacitors, and bit 6 makes the buttons latch.
    void write_vblank(std::uint8_t value, Time now);
    // Bit 7 of INPT0 to INPT5.
    bool read(std::size_t index, Time now);
    // A read may latch a button, or bring a paddle's charge up to date.
    bool notices_reads() const { return latching_ || has_paddles_; }

private:
    struct Paddle {
        std::optional<std::uint8_t> position;
        double time_constants = 0;  // how far the capacitor has charged: its voltage is 1 - exp(-this)
        Time updated = 0;
        bool is_pulled_up = false;
    };
    struct Button {
        bool pressed = false;
        bool latched = true;
    };

    void update(Paddle& paddle, Time now) const;
    double time_constants(Time clocks, double ohms) const;

    double clocks_per_second_;
    std::array<Paddle, paddle_count> paddles_;
    std::array<Button, 2> buttons_;
    bool grounded_ = false;
    bool latching_ = false;
    bool has_paddles_ = false;
};

}  // namespace woodgrain::emu::tia
