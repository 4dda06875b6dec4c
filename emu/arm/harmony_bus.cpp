#include "emu/arm/harmony_bus.h"

#include "emu/arm/arm_fault.h"

namespace woodgrain::emu {

namespace {

enum class Peripheral : ArmAddress {
    timer_control = 0xE000'8004,        // T1TCR
    timer_count = 0xE000'8008,          // T1TC
    accelerator_control = 0xE01F'C000,  // MAMCR
    accelerator_timing = 0xE01F'C004,   // MAMTIM
};

[[noreturn]] void refuse_access(ArmAddress next, std::string_view verb, ArmAddress address, std::string_view reason) {
    throw ArmFault(next - 2, fmt::format("{} 0x{:08X}, {}", verb, address, reason));
}

void require_alignment(ArmAddress next, std::string_view verb, ArmAddress address, std::size_t size) {
    if (address % size != 0) refuse_access(next, verb, address, fmt::format("which is not a multiple of {}", size));
}

}  // namespace

std::uint32_t HarmonyBus::read_elsewhere(ArmAddress address, std::size_t size, ArmAddress next) {
    require_alignment(next, "reads", address, size);
    if (address < harmony::peripherals_start) refuse_access(next, "reads", address, "where there is no memory");
    clock_.catch_up(next);
    switch (Peripheral{address}) {
        case Peripheral::timer_control: return timer_.control();
        case Peripheral::timer_count: return timer_.count(clock_.now());
        case Peripheral::accelerator_control: return static_cast<std::uint32_t>(clock_.acceleration());
        case Peripheral::accelerator_timing: return static_cast<std::uint32_t>(clock_.flash_cycles());
    }
    refuse_access(next, "reads", address, "a peripheral that is not emulated");
}

void HarmonyBus::write_elsewhere(ArmAddress address, std::size_t size, std::uint32_t value, ArmAddress next) {
    require_alignment(next, "writes to", address, size);
    if (harmony::is_flash(address)) refuse_access(next, "writes to", address, "which is flash");
    if (harmony::is_ram(address)) refuse_access(next, "writes to", address, "which holds the running driver");
    if (address < harmony::peripherals_start) refuse_access(next, "writes to", address, "where there is no memory");
    write_peripheral(address, value, next);
}

// Writes to other peripherals are dropped, as nothing that they set up can be read back.
void HarmonyBus::write_peripheral(ArmAddress address, std::uint32_t value, ArmAddress next) {
    clock_.catch_up(next);
    switch (Peripheral{address}) {
        case Peripheral::timer_control: timer_.set_control(value, clock_.now()); break;
        case Peripheral::timer_count: timer_.set_count(value, clock_.now()); break;
        case Peripheral::accelerator_control:
            if (value % 4 == 3) refuse_access(next, "writes to", address, "MAMCR, the reserved mode 3");
            clock_.set_acceleration(static_cast<Acceleration>(value % 4));
            break;
        case Peripheral::accelerator_timing:
            if (value % 8 == 0) refuse_access(next, "writes to", address, "MAMTIM, the reserved time 0");
            clock_.set_flash_cycles(static_cast<int>(value % 8));
            break;
    }
}

}  // namespace woodgrain::emu
