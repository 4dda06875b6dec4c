// The 6507's registers, and what each operation does to them. Nothing here touches the bus.
#pragma once

#include <cstdint>

#include "emu/cpu/cycles.h"
#include "emu/cpu/inline.h"

namespace woodgrain::emu {

constexpr std::uint8_t low_byte(int value) { return static_cast<std::uint8_t>(value); }

struct Alu {
    Address pc = 0;
    std::uint8_t a = 0;
    std::uint8_t x = 0;
    std::uint8_t y = 0;
    std::uint8_t s = 0xFD;
    // N and Z are seldom read, so they are kept as the last result. Bit 8 is N for when Z is set too.
    std::uint16_t result = 1;
    bool carry = false;
    bool overflow = false;
    bool decimal = false;
    bool interrupts_off = false;

    WOODGRAIN_INLINE bool zero() const { return (result & 0xFF) == 0; }
    WOODGRAIN_INLINE bool negative() const { return (result & 0x180) != 0; }
    WOODGRAIN_INLINE void set_flags(bool is_negative, bool is_zero) {
        result = static_cast<std::uint16_t>((is_negative ? 0x100 : 0) | (is_zero ? 0 : 1));
    }
    // Sets N and Z from a value, and passes it on.
    WOODGRAIN_INLINE std::uint8_t test(int value) {
        result = low_byte(value);
        return low_byte(value);
    }

    // Bit 5 is always set. B exists only in the copy on the stack.
    WOODGRAIN_INLINE std::uint8_t status() const {
        return low_byte(negative() << 7 | overflow << 6 | 0x20 | decimal << 3 | interrupts_off << 2 | zero() << 1 |
                        static_cast<int>(carry));
    }
    WOODGRAIN_INLINE void set_status(std::uint8_t p) {
        set_flags((p & 0x80) != 0, (p & 0x02) != 0);
        overflow = (p & 0x40) != 0;
        decimal = (p & 0x08) != 0;
        interrupts_off = (p & 0x04) != 0;
        carry = (p & 0x01) != 0;
    }

    WOODGRAIN_INLINE void ora(std::uint8_t value) { a = test(a | value); }
    WOODGRAIN_INLINE void and_a(std::uint8_t value) { a = test(a & value); }
    WOODGRAIN_INLINE void eor(std::uint8_t value) { a = test(a ^ value); }
    WOODGRAIN_INLINE void bit(std::uint8_t value) {
        result = static_cast<std::uint16_t>((a & value) | (value & 0x80) << 1);
        overflow = (value & 0x40) != 0;
    }
    WOODGRAIN_INLINE std::uint8_t compare(std::uint8_t left, std::uint8_t right) {
        carry = left >= right;
        return test(left - right);
    }

    WOODGRAIN_INLINE std::uint8_t asl(std::uint8_t value) { return shifted(value << 1, value & 0x80); }
    WOODGRAIN_INLINE std::uint8_t lsr(std::uint8_t value) { return shifted(value >> 1, value & 0x01); }
    WOODGRAIN_INLINE std::uint8_t rol(std::uint8_t value) { return shifted(value << 1 | int{carry}, value & 0x80); }
    WOODGRAIN_INLINE std::uint8_t ror(std::uint8_t value) { return shifted(value >> 1 | carry << 7, value & 0x01); }
    WOODGRAIN_INLINE std::uint8_t inc(std::uint8_t value) { return test(value + 1); }
    WOODGRAIN_INLINE std::uint8_t dec(std::uint8_t value) { return test(value - 1); }

    // In decimal mode Z comes from the binary sum, and N and V from the sum before its high digit is adjusted.
    WOODGRAIN_INLINE void adc(std::uint8_t value) {
        if (!decimal) [[likely]] {
            add_binary(value);
            return;
        }
        const int units = (a & 0x0F) + (value & 0x0F) + int{carry};
        const int sum = (a & 0xF0) + (value & 0xF0) + (units > 9 ? 0x10 | ((units + 6) & 0x0F) : units);
        set_flags((sum & 0x80) != 0, low_byte(a + value + int{carry}) == 0);
        overflow = ((a ^ sum) & (value ^ sum) & 0x80) != 0;
        carry = sum >= 0xA0;
        a = low_byte(carry ? sum + 0x60 : sum);
    }

    // In decimal mode every flag is the binary subtraction's.
    WOODGRAIN_INLINE void sbc(std::uint8_t value) {
        const int units = (a & 0x0F) - (value & 0x0F) - int{!carry};
        const int tens = (a & 0xF0) - (value & 0xF0);
        add_binary(low_byte(~value));
        if (decimal) [[unlikely]] {
            const int difference = tens + (units < 0 ? ((units - 6) & 0x0F) - 0x10 : units);
            a = low_byte(difference < 0 ? difference - 0x60 : difference);
        }
    }

    // Undocumented: AND then ROR, with C and V from the adder, which also adjusts each digit in decimal mode.
    WOODGRAIN_INLINE void arr(std::uint8_t value) {
        const int masked = a & value;
        a = test(masked >> 1 | carry << 7);
        overflow = ((masked ^ a) & 0x40) != 0;
        carry = decimal ? masked >= 0x50 : masked >= 0x80;
        if (!decimal) return;
        if ((masked & 0x0F) >= 5) a = low_byte((a & 0xF0) | ((a + 6) & 0x0F));
        if (carry) a = low_byte(a + 0x60);
    }

private:
    WOODGRAIN_INLINE std::uint8_t shifted(int value, int bit_out) {
        carry = bit_out != 0;
        return test(value);
    }
    WOODGRAIN_INLINE void add_binary(std::uint8_t value) {
        const int sum = a + value + int{carry};
        overflow = ((a ^ sum) & (value ^ sum) & 0x80) != 0;
        carry = sum > 0xFF;
        a = test(sum);
    }
};

}  // namespace woodgrain::emu
