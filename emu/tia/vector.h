// 128 bits at a time: with SSE2, which every x86-64 has, or else as two words.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace woodgrain::emu::tia {

class PortableVector {
public:
    PortableVector() = default;

    static PortableVector load(const void* from) {
        PortableVector vector;
        std::memcpy(vector.halves_.data(), from, sizeof(vector.halves_));
        return vector;
    }
    static PortableVector from_halves(std::uint64_t first, std::uint64_t second) { return {first, second}; }
    static PortableVector from_words(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        return load(std::array{a, b, c, d}.data());
    }
    static PortableVector of_words(std::uint32_t word) { return {word * 0x100000001U, word * 0x100000001U}; }
    static PortableVector of_bytes(std::uint8_t byte) { return of_words(byte * 0x01010101U); }

    void store(void* to) const { std::memcpy(to, halves_.data(), sizeof(halves_)); }
    bool any() const { return (halves_[0] | halves_[1]) != 0; }
    // Bit 2n says whether the low half of 32-bit word n is not zero, and bit 2n + 1 the high half.
    unsigned occupied_halves() const {
        std::array<std::uint32_t, 4> words{};
        store(words.data());
        unsigned halves = 0;
        for (unsigned half = 0; half < 8; ++half) {
            if ((words[half / 2] >> half % 2 * 16 & 0xFFFF) != 0) halves |= 1U << half;
        }
        return halves;
    }
    PortableVector operator&(PortableVector v) const { return {halves_[0] & v.halves_[0], halves_[1] & v.halves_[1]}; }
    PortableVector operator|(PortableVector v) const { return {halves_[0] | v.halves_[0], halves_[1] | v.halves_[1]}; }
    PortableVector operator^(PortableVector v) const { return {halves_[0] ^ v.halves_[0], halves_[1] ^ v.halves_[1]}; }

private:
    PortableVector(std::uint64_t first, std::uint64_t second) : halves_{first, second} {}

    std::array<std::uint64_t, 2> halves_{};
};

#if defined(__SSE2__) && !defined(WOODGRAIN_PORTABLE_VECTORS)

class Vector {
public:
    Vector() = default;

    static Vector load(const void* from) { return Vector(_mm_loadu_si128(static_cast<const __m128i*>(from))); }
    static Vector from_halves(std::uint64_t first, std::uint64_t second) {
        return Vector(_mm_set_epi64x(static_cast<long long>(second), static_cast<long long>(first)));
    }
    static Vector from_words(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        return Vector(
            _mm_setr_epi32(static_cast<int>(a), static_cast<int>(b), static_cast<int>(c), static_cast<int>(d)));
    }
    static Vector of_words(std::uint32_t word) { return Vector(_mm_set1_epi32(static_cast<int>(word))); }
    static Vector of_bytes(std::uint8_t byte) { return of_words(byte * 0x01010101U); }

    void store(void* to) const { _mm_storeu_si128(static_cast<__m128i*>(to), bits_); }
    bool any() const { return _mm_movemask_epi8(_mm_cmpeq_epi8(bits_, _mm_setzero_si128())) != 0xFFFF; }
    unsigned occupied_halves() const {
        const __m128i empty = _mm_cmpeq_epi16(bits_, _mm_setzero_si128());
        return ~static_cast<unsigned>(_mm_movemask_epi8(_mm_packs_epi16(empty, empty))) & 0xFF;
    }
    Vector operator&(Vector other) const { return Vector(_mm_and_si128(bits_, other.bits_)); }
    Vector operator|(Vector other) const { return Vector(_mm_or_si128(bits_, other.bits_)); }
    Vector operator^(Vector other) const { return Vector(_mm_xor_si128(bits_, other.bits_)); }

private:
    explicit Vector(__m128i bits) : bits_(bits) {}

    __m128i bits_ = _mm_setzero_si128();
};

#else

using Vector = PortableVector;

#endif

// Takes `chosen` where the mask is set, and `other` elsewhere.
template <class Bits>
Bits select(const Bits& mask, const Bits& chosen, const Bits& other) {
    return other ^ ((chosen ^ other) & mask);
}

}  // namespace woodgrain::emu::tia
