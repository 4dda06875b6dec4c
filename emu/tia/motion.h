// HMOVE. A pulse comes every fourth colour clock and is counted; each object takes pulses as extra ticks until the
// count equals its HM register. If the register changes so that the two never meet, the object never stops.
#pragma once

#include "emu/tia/registers.h"

namespace woodgrain::emu::tia {

class Motion {
public:
    static constexpr int pulse_clocks = 4;
    static constexpr int endless = line_clocks;  // more pulses than a line holds

    void set_register(std::size_t object, std::uint8_t value) { stop_counts_[object] = (value >> 4) ^ 8; }
    void clear_registers() { stop_counts_.fill(8); }
    void start() {
        count_ = 0;
        moving_ = (1U << movable_count) - 1;
    }

    bool in_progress() const { return moving_ != 0; }
    bool is_moving(std::size_t object) const { return (moving_ >> object & 1) != 0; }

    // The objects that are still moving afterwards take this pulse.
    void pulse() {
        for (std::size_t object = 0; object < movable_count; ++object) {
            if (stop_counts_[object] == count_ % last_count) stop(object);
        }
        count_pulses(1);
    }

    // How many more pulses a moving object will take, if its register stays as it is.
    int pulses_left(std::size_t object) const {
        const int stop_count = stop_counts_[object];
        return stop_count >= count_ ? stop_count - count_ : stop_count == 0 ? last_count - count_ : endless;
    }
    bool stops_at_once(std::size_t object) const { return stop_counts_[object] == 0; }
    void stop(std::size_t object) { moving_ &= ~(1U << object); }
    void count_pulses(int pulses) { count_ = count_ + pulses < last_count ? count_ + pulses : last_count; }

private:
    static constexpr int last_count = 16;  // where the counter rests; its four bits then read 0

    std::array<int, movable_count> stop_counts_{};
    int count_ = 0;
    ObjectSet moving_ = 0;
};

}  // namespace woodgrain::emu::tia
