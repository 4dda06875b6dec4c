// Atari's way to switch banks: an access to one of a row of addresses near the top. Each board is named after its
// first. A Superchip puts 128 bytes of RAM in the first page of every bank: the write port, then the read port.
#include <fmt/core.h>

#include "compiler/targets/cartridges/cartridge.h"

namespace woodgrain::compiler {

Cartridge atari_cartridge(int kilobytes, bool has_superchip) {
    constexpr int mirror_count = 8;
    const int count = kilobytes * 1024 / bank_size;
    const bool is_ef = count > mirror_count;
    const std::uint16_t first_hotspot = is_ef ? 0x1FE0 : count == 8 ? 0x1FF4 : count == 4 ? 0x1FF6 : 0x1FF8;
    Cartridge cartridge{.name = fmt::format("{:X}{}", is_ef ? 0xEF : first_hotspot & 0xFF, has_superchip ? "SC" : ""),
                        .kernel_bank = Bank{count},
                        .picture_bank = Bank{count},
                        .has_superchip = has_superchip,
                        .first_hotspot = first_hotspot,
                        .addresses_tell_banks = !is_ef,
                        .read_ports_end = has_superchip ? 0x80 : 0,
                        .ports_address = 0xF000};
    for (int number = 1; number <= count; ++number) {
        cartridge.banks.push_back({.bank = Bank{number},
                                   .origin = static_cast<std::uint32_t>(number * bank_size),
                                   .address = static_cast<std::uint16_t>(0xF000 - (count - number) * 0x2000),
                                   .first_free = has_superchip ? page_size : 0});
    }
    if (is_ef) {
        // The first lies under the hotspots, where nothing else can.
        cartridge.signatures = {
            {Bank{1}, 0xFE0, "\xAD\xE0\xFF", "`lda $FFE0`, by which flash carts know the board"},
            {Bank{count}, 0xFF8, has_superchip ? "EFSC" : "EFEF", "the board's name, for emulators"}};
    }
    return cartridge;
}

}  // namespace woodgrain::compiler
