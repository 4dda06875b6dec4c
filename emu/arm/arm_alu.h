// The ARM's arithmetic, and the four flags that it sets.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "emu/arm/thumb_instruction.h"

namespace woodgrain::emu {

class ArmAlu {
public:
    using Word = std::uint32_t;

    bool carry() const { return carry_; }

    // Sets N and Z.
    Word note(Word result) { return result_ = result; }

    Word add(Word a, Word b, bool carry_in = false) {
        const std::uint64_t wide = std::uint64_t{a} + b + carry_in;
        const auto sum = static_cast<Word>(wide);
        carry_ = wide != sum;
        overflow_ = is_negative((a ^ sum) & (b ^ sum));
        return note(sum);
    }
    Word subtract(Word a, Word b, bool carry_in = true) { return add(a, ~b, carry_in); }

    // A shift uses its distance's low byte, and by zero leaves the carry alone.
    Word shift_left(Word value, Word distance) {
        if (steps(distance) == 0) return note(value);
        const std::uint64_t wide = std::uint64_t{value} << steps(distance);
        carry_ = (wide >> 32 & 1) != 0;
        return note(static_cast<Word>(wide));
    }
    Word shift_right(Word value, Word distance) { return shift_wide_right(value, distance); }
    Word shift_right_signed(Word value, Word distance) {
        return shift_wide_right(static_cast<std::int32_t>(value), distance);
    }
    Word rotate_right(Word value, Word distance) {
        const Word rotated = std::rotr(value, static_cast<int>(distance % 32));
        if (steps(distance) != 0) carry_ = is_negative(rotated);
        return note(rotated);
    }

    bool holds(ThumbCondition condition) const {
        const bool zero = result_ == 0;
        const bool negative = is_negative(result_);
        switch (condition) {
            case ThumbCondition::eq: return zero;
            case ThumbCondition::ne: return !zero;
            case ThumbCondition::cs: return carry_;
            case ThumbCondition::cc: return !carry_;
            case ThumbCondition::mi: return negative;
            case ThumbCondition::pl: return !negative;
            case ThumbCondition::vs: return overflow_;
            case ThumbCondition::vc: return !overflow_;
            case ThumbCondition::hi: return carry_ && !zero;
            case ThumbCondition::ls: return !carry_ || zero;
            case ThumbCondition::ge: return negative == overflow_;
            case ThumbCondition::lt: return negative != overflow_;
            case ThumbCondition::gt: return !zero && negative == overflow_;
            case ThumbCondition::le: return zero || negative != overflow_;
        }
        return false;
    }

    // The multiplier takes eight bits a cycle, and stops when the rest are all zeros or all ones.
    static int multiply_cycles(Word multiplier) {
        const int unused_bits = std::max(std::countl_zero(multiplier), std::countl_one(multiplier));
        return std::max(1, 4 - unused_bits / 8);
    }

private:
    static bool is_negative(Word value) { return value >> 31 != 0; }
    // Every distance beyond 33 gives the same result and carry.
    static Word steps(Word distance) { return std::min(distance & 0xFFU, 33U); }

    Word shift_wide_right(std::int64_t value, Word distance) {
        if (steps(distance) == 0) return note(static_cast<Word>(value));
        const std::int64_t one_short = value >> (steps(distance) - 1);
        carry_ = (one_short & 1) != 0;
        return note(static_cast<Word>(one_short >> 1));
    }

    Word result_ = 1;  // Thumb always sets N and Z together, so the last result stands for both.
    bool carry_ = false;
    bool overflow_ = false;
};

}  // namespace woodgrain::emu
