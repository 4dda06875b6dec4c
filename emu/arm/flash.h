// The Harmony's flash. It never changes, so every halfword is decoded once, and copies of a console share the result.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "emu/arm/little_endian.h"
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

}  // namespace woodgrain::emu
