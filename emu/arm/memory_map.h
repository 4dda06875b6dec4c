// The address space of the Harmony cartridge's microcontroller, an LPC2103, as the DPC+ driver lays it out.
#pragma once

#include <cstddef>
#include <cstdint>

namespace woodgrain::emu {

using ArmAddress = std::uint32_t;

namespace harmony {

// Flash starts at address 0 and holds the ROM file. The driver fills its first 3K, and runs from a copy in RAM.
inline constexpr std::size_t flash_size = 0x8000;
inline constexpr std::size_t driver_size = 0x0C00;
inline constexpr ArmAddress ram_start = 0x4000'0000;
inline constexpr std::size_t ram_size = 0x2000;
// Below this, the driver's part of RAM holds words that it shares with a program's start-up code.
inline constexpr std::size_t shared_driver_bytes = 0x28;
inline constexpr ArmAddress peripherals_start = 0xE000'0000;

// A program's code opens with two 32-bit instructions that switch to Thumb. Emulators start after them.
inline constexpr ArmAddress thumb_entry = 0x0C08;
inline constexpr ArmAddress return_address = 0x0C00;
inline constexpr ArmAddress stack_top = 0x4000'1FFC;

constexpr bool is_flash(ArmAddress address) { return address < flash_size; }
constexpr bool is_ram(ArmAddress address) { return address - ram_start < ram_size; }

}  // namespace harmony

}  // namespace woodgrain::emu
