// DPC+'s random numbers: a 32-bit feedback shift register that can step either way.
#pragma once

#include <bit>
#include <cstdint>

namespace woodgrain::emu {

class DpcRandom {
public:
    DpcRandom() = default;

    DpcRandom next() const { return DpcRandom(with_feedback(std::rotr(state_, rotation))); }
    DpcRandom prior() const { return DpcRandom(std::rotl(with_feedback(state_), rotation)); }

    std::uint8_t byte(unsigned index) const { return static_cast<std::uint8_t>(state_ >> (8 * index)); }
    void set_byte(unsigned index, std::uint8_t value) {
        state_ ^= static_cast<std::uint32_t>(byte(index) ^ value) << (8 * index);
    }

private:
    static constexpr int rotation = 11;

    explicit DpcRandom(std::uint32_t state) : state_(state) {}

    // Leaves the top bit alone, so doing it twice undoes it.
    static std::uint32_t with_feedback(std::uint32_t state) { return state >> 31 != 0 ? state ^ 0x10AD'AB1E : state; }

    std::uint32_t state_ = 0x2B43'5044;  // "DPC+"
};

}  // namespace woodgrain::emu
