// The Harmony cartridge's microcontroller, as the console sees it: memory, and code that can be called.
// A call runs to its end at once, and gives its cost. The console decides whether to wait that long.
#pragma once

#include "emu/arm/harmony_bus.h"

namespace woodgrain::emu {

class Harmony {
public:
    // How far the ARM's work may run ahead of the console. Without a limit, a program that did nothing but make long
    // calls would keep the host busy for days before the console's ten seconds were up.
    static constexpr ArmCycles longest_backlog = arm_cycles_per_second;

    explicit Harmony(Flash::Bytes flash) : bus_(std::make_shared<const Flash>(flash)) {}

    Flash::Bytes flash() const { return bus_.flash().bytes(); }
    std::span<std::uint8_t, harmony::ram_size> ram() { return bus_.ram(); }
    std::span<const std::uint8_t, harmony::ram_size> ram() const { return bus_.ram(); }

    // Runs the program's code, and gives what that cost. `console_time` is since power-on. Throws ArmFault.
    ArmCycles call(ArmCycles console_time);
    // The cost of every call so far.
    ArmCycles busy_cycles() const { return busy_cycles_; }

private:
    HarmonyBus bus_;
    ArmCycles last_call_;
    ArmCycles busy_cycles_;
    ArmCycles backlog_;
};

}  // namespace woodgrain::emu
