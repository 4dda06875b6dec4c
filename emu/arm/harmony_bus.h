// Everything that the ARM core can address: flash, RAM, timer 1 and the memory accelerator's two registers.
// An access that would crash a Harmony, or give it something other than the program meant, throws ArmFault.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "emu/arm/arm_clock.h"
#include "emu/arm/arm_timer.h"
#include "emu/arm/flash.h"

namespace woodgrain::emu {

class HarmonyBus {
public:
    explicit HarmonyBus(std::shared_ptr<const Flash> flash) : flash_(std::move(flash)) {}

    const Flash& flash() const { return *flash_; }
    std::span<std::uint8_t, harmony::ram_size> ram() { return ram_; }
    std::span<const std::uint8_t, harmony::ram_size> ram() const { return ram_; }
    ArmClock& clock() { return clock_; }

    // `next` is the address after the instruction that makes the access.
    template <typename Value>
    Value read(ArmAddress address, ArmAddress next) {
        if (address % sizeof(Value) == 0) {
            if (harmony::is_ram(address)) return read_little_endian<Value>(&ram_[address - harmony::ram_start]);
            if (harmony::is_flash(address)) {
                clock_.read_flash(next, address);
                return read_little_endian<Value>(&flash_->bytes()[address]);
            }
        }
        return static_cast<Value>(read_elsewhere(address, sizeof(Value), next));
    }

    template <typename Value>
    void write(ArmAddress address, Value value, ArmAddress next) {
        if (address % sizeof(Value) == 0 && is_writable_ram(address)) {
            write_little_endian(&ram_[address - harmony::ram_start], value);
        } else {
            write_elsewhere(address, sizeof(Value), value, next);
        }
    }

private:
    static constexpr bool is_writable_ram(ArmAddress address) {
        const ArmAddress offset = address - harmony::ram_start;
        return harmony::is_ram(address) && (offset >= harmony::driver_size || offset < harmony::shared_driver_bytes);
    }

    std::uint32_t read_elsewhere(ArmAddress address, std::size_t size, ArmAddress next);
    void write_elsewhere(ArmAddress address, std::size_t size, std::uint32_t value, ArmAddress next);
    void write_peripheral(ArmAddress address, std::uint32_t value, ArmAddress next);

    std::shared_ptr<const Flash> flash_;
    ArmClock clock_;
    ArmTimer timer_;
    std::array<std::uint8_t, harmony::ram_size> ram_{};
};

}  // namespace woodgrain::emu
