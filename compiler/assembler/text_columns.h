// Writes the fixed columns of listings and symbol files, several times faster than a format string would.
// The caller provides the room. Each function returns the end of what it wrote.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace woodgrain::assembler {

inline char* put_text(char* out, std::string_view text) { return std::ranges::copy(text, out).out; }

template <unsigned base>
char* put_number(char* out, std::uint64_t number, std::size_t least_width, char fill) {
    std::size_t digits = 1;
    for (std::uint64_t rest = number; rest >= base; rest /= base) ++digits;
    const std::size_t width = std::max(digits, least_width);
    for (std::size_t i = 0; i < width; ++i, number /= base) {
        out[width - 1 - i] = i < digits ? "0123456789abcdef"[number % base] : fill;
    }
    return out + width;
}

}  // namespace woodgrain::assembler
