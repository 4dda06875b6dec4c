// The console's units. Time is counted in CPU cycles since power-on; the TIA's colour clock runs three times as fast.
#pragma once

#include <compare>
#include <cstdint>

namespace woodgrain::emu {

// As the CPU forms it. The 6507 has 13 address pins, so the console ignores the top three bits.
using Address = std::uint16_t;

// A moment or a duration, in CPU cycles.
struct Cycles {
    std::int64_t count = 0;

    constexpr bool operator==(const Cycles&) const = default;
    constexpr std::strong_ordering operator<=>(const Cycles& other) const { return count <=> other.count; }
    constexpr Cycles operator+(Cycles other) const { return {count + other.count}; }
    constexpr Cycles operator-(Cycles other) const { return {count - other.count}; }
    constexpr Cycles& operator+=(Cycles other) { return *this = *this + other; }
};

inline constexpr Cycles cycles_per_scanline{76};

// `pal60` is a PAL console whose game draws NTSC's 262 scanlines.
enum class Tv { ntsc, pal, pal60 };

constexpr const char* name_of(Tv tv) { return tv == Tv::ntsc ? "ntsc" : tv == Tv::pal ? "pal" : "pal60"; }

constexpr int cycles_per_second(Tv tv) { return tv == Tv::ntsc ? 1'193'182 : 1'182'298; }

}  // namespace woodgrain::emu
