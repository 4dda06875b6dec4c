// Appends the fixed columns of listings and symbol files, several times faster than a format string would.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

namespace woodgrain::assembler {

inline void append_number(std::string& out, std::uint64_t number, int base, std::size_t width, char fill) {
    std::array<char, 20> digits;
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number, base).ptr;
    const auto count = static_cast<std::size_t>(end - digits.data());
    if (count < width) out.append(width - count, fill);
    out.append(digits.data(), count);
}

inline void append_padded(std::string& out, std::string_view text, std::size_t width) {
    out += text;
    if (text.size() < width) out.append(width - text.size(), ' ');
}

}  // namespace woodgrain::assembler
