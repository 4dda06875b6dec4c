// Puts Thumb code where a DPC+ ROM has it.
#pragma once

#include <cstdint>
#include <vector>

#include "emu/arm/harmony.h"

namespace woodgrain::emu {

using ThumbCode = std::vector<std::uint16_t>;

inline ThumbCode operator+(ThumbCode first, const ThumbCode& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline const ThumbCode thumb_return{0x4770};  // bx lr

// Leaves `scratch_address` in r7.
inline constexpr ArmAddress scratch_address = 0x4000'1000;
inline const ThumbCode point_r7_at_scratch{
    0x2701,  // movs r7, #1
    0x04BF,  // lsls r7, r7, #18
    0x3701,  // adds r7, #1
    0x033F,  // lsls r7, r7, #12
};

inline std::vector<std::uint8_t> flash_with(const ThumbCode& code) {
    std::vector<std::uint8_t> flash(harmony::flash_size);
    for (std::size_t i = 0; i < code.size(); ++i) write_little_endian(&flash[harmony::thumb_entry + 2 * i], code[i]);
    return flash;
}

inline Harmony harmony_with(const ThumbCode& code) {
    const std::vector<std::uint8_t> flash = flash_with(code);
    return Harmony(Flash::Bytes(flash));
}

inline std::uint8_t* scratch_word(Harmony& chip, std::size_t index) {
    return &chip.ram()[scratch_address - harmony::ram_start + 4 * index];
}

}  // namespace woodgrain::emu
