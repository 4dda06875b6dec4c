// RAM on a cartridge. Its port has no read/write line, so no one address both reads and writes a byte there.
#pragma once

#include <optional>

namespace woodgrain::compiler {

constexpr int superchip_first = 0xF080;  // as it is read; it is written `superchip_size` lower
constexpr int superchip_size = 128;

// Whether it is either port of a Superchip byte, in any mirror.
constexpr bool is_superchip_port(int address) {
    return address >= 0 && address <= 0xFFFF && (address & 0x1F00) == 0x1000;
}
// The address that reads such a byte. Others stay as they are.
constexpr int superchip_read(int address) {
    return is_superchip_port(address) ? superchip_first + address % superchip_size : address;
}

// The bytes that a kernel leaves idle.
struct CartridgeRam {
    int first = 0;
    int count = 0;
    std::optional<int> fetcher;  // DPC+'s display RAM is not on the bus, but is reached through this one

    bool is_superchip() const { return first == superchip_first; }
    bool holds(int address) const { return address >= first && address < first + count; }
};

}  // namespace woodgrain::compiler
