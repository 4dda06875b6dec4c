// Two ways to say what a byte may be: the numbers that it lies between, and the bits that are certain.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace woodgrain::compiler::opt {

// A flag has one too.
struct Range {
    std::uint8_t low = 0;
    std::uint8_t high = 0xFF;

    static constexpr Range between(int low, int high) {
        return {static_cast<std::uint8_t>(low), static_cast<std::uint8_t>(high)};
    }
    static constexpr Range only(int value) { return between(value, value); }
    static constexpr Range either_bit() { return {0, 1}; }

    bool is_known() const { return low == high; }
    bool is(int value) const { return low == value && high == value; }
    Range joined(Range other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
    // If nothing is in both, the path is never taken and any answer will do.
    Range within(Range bounds) const {
        const Range both{std::max(low, bounds.low), std::min(high, bounds.high)};
        return both.low <= both.high ? both : bounds;
    }
    bool operator==(const Range&) const = default;
};

struct Bits {
    std::uint8_t zeros = 0;
    std::uint8_t ones = 0;

    static constexpr Bits with(int zeros, int ones) {
        return {static_cast<std::uint8_t>(zeros), static_cast<std::uint8_t>(ones)};
    }
    static constexpr Bits under(int mask, int value) { return with(mask & ~value, mask & value); }
    // The leading bits that its two ends share.
    static Bits of(Range range) {
        return under(0xFF << std::bit_width(static_cast<unsigned>(range.low ^ range.high)), range.low);
    }

    int possible() const { return 0xFF & ~zeros; }
    Range range() const { return Range::between(ones, possible() | ones); }
    // The one bit under `mask`, as a flag.
    Range flag(int mask) const {
        return Range::between((ones & mask) != 0 ? 1 : 0, (range().high & mask) != 0 ? 1 : 0);
    }
    Bits joined(Bits other) const { return with(zeros & other.zeros, ones & other.ones); }
    Bits within(Bits other) const { return with(zeros | other.zeros, ones | other.ones); }
    bool operator==(const Bits&) const = default;
};

// Both together, each as narrow as the other allows.
struct Byte {
    Range range;
    Bits bits;

    static Byte of(Range range, Bits bits = {}) {
        range = bits.range().within(range);
        return {range, bits.within(Bits::of(range))};
    }
    Byte joined(Byte other) const { return {range.joined(other.range), bits.joined(other.bits)}; }
    Byte within(Byte other) const { return of(range.within(other.range), bits.within(other.bits)); }
    bool operator==(const Byte&) const = default;
};

}  // namespace woodgrain::compiler::opt
