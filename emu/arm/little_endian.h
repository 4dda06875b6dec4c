// The ARM keeps a value's low byte first, whatever the host does.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace woodgrain::emu {

template <typename Value>
Value read_little_endian(const std::uint8_t* from) {
    std::array<std::uint8_t, sizeof(Value)> bytes{};
    std::memcpy(bytes.data(), from, bytes.size());
    if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(bytes);
    return std::bit_cast<Value>(bytes);
}

template <typename Value>
void write_little_endian(std::uint8_t* to, Value value) {
    auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Value)>>(value);
    if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(bytes);
    std::memcpy(to, bytes.data(), bytes.size());
}

}  // namespace woodgrain::emu
