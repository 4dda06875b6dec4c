// The 6532's two ports and its timer. Its RAM is so busy that the board holds it directly.
#pragma once

#include <cstdint>

#include "emu/riot/timer.h"

namespace woodgrain::emu {

class Riot {
public:
    explicit Riot(std::uint8_t timer_count) : timer_(timer_count, Timer::Interval::every_1024) {}

    static constexpr bool selects_timer(Address address) { return (address & 0x04) != 0; }
    static constexpr bool selects_flags(Address address) { return (address & 0x05) == 0x05; }

    std::uint8_t peek(Address address, Cycles now) const;
    std::uint8_t read(Address address, Cycles now);
    void write(Address address, std::uint8_t value, Cycles now);

    // The levels that the joysticks and the switches put on the pins.
    void set_pins(std::uint8_t port_a, std::uint8_t port_b);

    // What port A puts out. An input is pulled high.
    std::uint8_t port_a_outputs() const { return static_cast<std::uint8_t>(a_.output | ~a_.direction); }

    const Timer& timer() const { return timer_; }

private:
    struct Port {
        std::uint8_t pins = 0xFF;
        std::uint8_t output = 0;
        std::uint8_t direction = 0;  // 1 for an output
    };

    Timer timer_;
    Port a_;
    Port b_;
    bool detects_rising_edge_ = false;  // on pin 7 of port A
    bool edge_seen_ = false;
};

}  // namespace woodgrain::emu
