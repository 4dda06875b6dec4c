// What the TIA's colours look like. No two TVs agree, so we show what authors judge their games by: Stella's screen.
#pragma once

#include <array>
#include <cstdint>

namespace woodgrain {

struct TvColour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    // 0xRRGGBB
    static constexpr TvColour from_packed(std::uint32_t rgb) {
        return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                static_cast<std::uint8_t>(rgb)};
    }
    constexpr std::uint32_t packed() const { return std::uint32_t{red} << 16 | std::uint32_t{green} << 8 | blue; }
    constexpr bool operator==(const TvColour&) const = default;
};

// Indexed by a TIA colour value >> 1.
using TvColours = std::array<TvColour, 128>;

// As Stella 6.7 shows them with its default settings.
const TvColours& tv_colours(bool is_pal);

}  // namespace woodgrain
