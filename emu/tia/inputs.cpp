#include "emu/tia/inputs.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace woodgrain::emu::tia {

namespace {

constexpr double capacitor_farads = 68e-9;
constexpr double series_ohms = 1800;
constexpr double full_paddle_ohms = 1e6;
constexpr double grounding_ohms = 50;
constexpr Time full_paddle_clocks = Time{379} * line_clocks;  // until the input trips; Stella's figure

}  // namespace

void Inputs::set_paddle(std::size_t index, std::optional<std::uint8_t> position, Time now) {
    update(paddles_[index], now);
    paddles_[index].position = position;
    has_paddles_ = std::ranges::any_of(paddles_, [](const Paddle& paddle) { return paddle.position.has_value(); });
}

void Inputs::write_vblank(std::uint8_t value, Time now) {
    if (const bool grounded = (value & 0x80) != 0; grounded != grounded_) {
        for (Paddle& paddle : paddles_) update(paddle, now);
        grounded_ = grounded;
    }
    latching_ = (value & 0x40) != 0;
    for (Button& button : buttons_) button.latched = button.latched && latching_;
}

bool Inputs::read(std::size_t index, Time now) {
    if (index >= paddle_count) {
        Button& button = buttons_[index - paddle_count];
        if (!latching_) return !button.pressed;
        button.latched = button.latched || button.pressed;
        return !button.latched;
    }
    Paddle& paddle = paddles_[index];
    if (grounded_) return false;
    if (!paddle.position) return paddle.is_pulled_up;
    update(paddle, now);
    return paddle.time_constants > time_constants(full_paddle_clocks, series_ohms + full_paddle_ohms);
}

void Inputs::update(Paddle& paddle, Time now) const {
    const Time clocks = now - std::exchange(paddle.updated, now);
    if (!paddle.position) {
        paddle.time_constants = 0;
    } else if (!grounded_) {
        paddle.time_constants += time_constants(clocks, series_ohms + full_paddle_ohms * *paddle.position / 255);
    } else if (clocks > 0) {
        const double voltage = -std::expm1(-paddle.time_constants) * std::exp(-time_constants(clocks, grounding_ohms));
        paddle.time_constants = -std::log1p(-voltage);
    }
}

double Inputs::time_constants(Time clocks, double ohms) const {
    return static_cast<double>(clocks) / (clocks_per_second_ * ohms * capacitor_farads);
}

}  // namespace woodgrain::emu::tia
