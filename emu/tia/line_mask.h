// One bit for each colour clock of a scanline, in eight 32-bit words. The blank ends the first three words, so the
// 160 pixels fill the other five exactly.
#pragma once

#include "emu/tia/registers.h"
#include "emu/tia/vector.h"

namespace woodgrain::emu::tia {

class LineMask {
public:
    static constexpr std::size_t first_pixel_word = 3;
    using Words = std::array<std::uint32_t, 8>;

    LineMask() = default;
    explicit LineMask(const Words& words) : left_(Vector::load(&words[0])), right_(Vector::load(&words[4])) {}

    static LineMask of_pixels(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d, std::uint32_t e) {
        return {Vector::from_words(0, 0, 0, a), Vector::from_words(b, c, d, e)};
    }
    // The same 32 bits all along the line, with bit 0 on pixels 0, 32, 64...
    static LineMask tiled(std::uint32_t word) { return {Vector::of_words(word), Vector::of_words(word)}; }
    // From a clock, 0 to 228, to the end of the line.
    static LineMask from(int clock) { return LineMask(tails[static_cast<std::size_t>(clock)]); }
    static LineMask between(int first, int end) { return from(first) ^ from(end); }

    Words words() const {
        Words words;
        left_.store(&words[0]);
        right_.store(&words[4]);
        return words;
    }
    bool any() const { return (left_ | right_).any(); }
    // One bit for each sixteen clocks: whether any is set.
    unsigned occupied_halves() const { return left_.occupied_halves() | right_.occupied_halves() << 8; }
    LineMask operator&(const LineMask& other) const { return {left_ & other.left_, right_ & other.right_}; }
    LineMask operator|(const LineMask& other) const { return {left_ | other.left_, right_ | other.right_}; }
    LineMask operator^(const LineMask& other) const { return {left_ ^ other.left_, right_ ^ other.right_}; }
    LineMask& operator|=(const LineMask& other) { return *this = *this | other; }

private:
    LineMask(Vector left, Vector right) : left_(left), right_(right) {}

    alignas(32) static constexpr auto tails = [] {
        constexpr int first_bit = 32 * first_pixel_word - blank_clocks;
        std::array<Words, line_clocks + 1> table{};
        for (std::size_t clock = line_clocks; clock-- > 0;) {
            table[clock] = table[clock + 1];
            table[clock][(first_bit + clock) / 32] |= 1U << (first_bit + clock) % 32;
        }
        return table;
    }();

    Vector left_;
    Vector right_;
};

// The playfield's 40 blocks of four pixels, the leftmost in bit 0.
using PlayfieldBlocks = std::uint64_t;

// Where each movable object's signal is on in one line.
using ObjectMasks = std::array<LineMask, movable_count>;

}  // namespace woodgrain::emu::tia
