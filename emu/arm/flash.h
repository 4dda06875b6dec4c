// The Harmony's flash. It never changes, so every halfword is decoded once, and copies of a console share the result.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "emu/arm/thumb_instruction.h"

namespace woodgrain::emu {

class Flash {
public:
    using Bytes = std::span<const std::uint8_t, harmony::flash_size>;

    explicit Flash(Bytes bytes);

    Bytes bytes() const { return bytes_; }
    // Undefined within the driver, which is not Thumb code and may be only filler.
    const ThumbInstruction& instruction_at(ArmAddress address) const { return instructions_[address / 2]; }

private:
    std::array<std::uint8_t, harmony::flash_size> bytes_{};
    std::array<ThumbInstruction, harmony::flash_size / 2> instructions_{};
};

// The ARM is little-endian. Compilers make single loads and stores of these loops.
template <typename Value>
Value read_little_endian(const std::uint8_t* bytes) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < sizeof(Value); ++i) value |= std::uint32_t{bytes[i]} << (8 * i);
    return static_cast<Value>(value);
}

template <typename Value>
void write_little_endian(std::uint8_t* bytes, Value value) {
    for (std::size_t i = 0; i < sizeof(Value); ++i) bytes[i] = static_cast<std::uint8_t>(value >> (8 * i));
}

}  // namespace woodgrain::emu
