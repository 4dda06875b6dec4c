// Thumb's nineteen instruction formats, decoded to one. The second operand is always `rm + immediate`: a form without
// a register names one that is always zero, and anything relative to the instruction's address is worked out here.
#pragma once

#include <cstdint>

#include "emu/arm/memory_map.h"

namespace woodgrain::emu {

enum class ThumbOp : std::uint8_t {
    undefined,
    // These set flags, and all but the three comparisons set `rd`.
    shift_left,
    shift_right,
    shift_right_signed,
    rotate_right,
    add,
    add_with_carry,
    subtract,
    subtract_with_carry,
    multiply,
    move,
    move_not,
    bitwise_and,
    bitwise_or,
    bitwise_xor,
    bit_clear,
    compare,
    compare_negative,
    test,
    // The rest keep the flags.
    add_keeping_flags,
    load_word,
    load_half,
    load_signed_half,
    load_byte,
    load_signed_byte,
    store_word,
    store_half,
    store_byte,
    load_multiple,  // In these three, `immediate` has a bit for each register.
    store_multiple,
    push,
    branch,     // to `rn + rm + immediate`; from here on they are all jumps
    branch_if,  // `rd` is a ThumbCondition
    branch_with_link,
    branch_and_exchange,
};

// In the order of their codes.
enum class ThumbCondition : std::uint8_t { eq, ne, cs, cc, mi, pl, vs, vc, hi, ls, ge, lt, gt, le };

struct ThumbInstruction {
    static constexpr std::uint8_t sp = 13;
    static constexpr std::uint8_t lr = 14;
    static constexpr std::uint8_t pc = 15;
    static constexpr std::uint8_t zero = 16;

    ThumbOp op = ThumbOp::undefined;
    std::uint8_t rd = 0;
    std::uint8_t rn = zero;
    std::uint8_t rm = zero;
    std::uint32_t immediate = 0;
};

// Only ARMv4T's instructions are defined. SWI is not, as the driver has no handler for it.
ThumbInstruction decode_thumb(std::uint16_t code, ArmAddress address);

}  // namespace woodgrain::emu
