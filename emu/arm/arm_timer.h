// Timer 1, which counts the ARM's cycles. Programs time a frame with it to tell an NTSC console from a PAL one.
#pragma once

#include <cstdint>

#include "emu/arm/arm_clock.h"

namespace woodgrain::emu {

class ArmTimer {
public:
    std::uint32_t control() const { return control_; }
    void set_control(std::uint32_t control, ArmCycles now) {
        set_count(count(now), now);
        control_ = control & (enabled | held_at_zero);
    }

    std::uint32_t count(ArmCycles now) const {
        if ((control_ & held_at_zero) != 0) return 0;
        return control_ == enabled ? count_ + static_cast<std::uint32_t>((now - counted_at_).count) : count_;
    }
    void set_count(std::uint32_t count, ArmCycles now) {
        count_ = count;
        counted_at_ = now;
    }

private:
    static constexpr std::uint32_t enabled = 1;
    static constexpr std::uint32_t held_at_zero = 2;

    std::uint32_t control_ = 0;
    std::uint32_t count_ = 0;
    ArmCycles counted_at_;
};

}  // namespace woodgrain::emu
