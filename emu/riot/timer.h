// The 6532's interval timer. Nothing ticks it: its reading is worked out from the cycle count when somebody asks.
//
// It counts down once every 1, 8, 64 or 1024 cycles, the first time on the cycle after it is set. On passing zero it
// raises its flag and counts every cycle, until a read or write lowers the flag.
#pragma once

#include <cstdint>

#include "emu/cpu/cycles.h"

namespace woodgrain::emu {

class Timer {
public:
    // The value is the power of two.
    enum class Interval { every_1 = 0, every_8 = 3, every_64 = 6, every_1024 = 10 };

    Timer(std::uint8_t count, Interval interval) { start(count, interval, Cycles{}); }

    bool has_expired(Cycles now) const { return now >= expiry_; }
    std::uint8_t peek(Cycles now) const;
    std::uint8_t read(Cycles now);
    void write(std::uint8_t count, Interval interval, Cycles now);

    // The first cycle on which the reading is below `count`. Holds until the timer expires, which is `falls_below(0)`.
    Cycles falls_below(int count) const { return expiry_ - Cycles{std::int64_t{count} << shift_}; }

private:
    void start(std::uint8_t count, Interval interval, Cycles now);
    bool is_wrapping(Cycles now) const { return has_expired(now) && peek(now) == 0xFF; }

    int shift_ = 0;
    Cycles first_count_;  // the prescaler keeps this phase, even after expiry
    Cycles expiry_;
};

}  // namespace woodgrain::emu
