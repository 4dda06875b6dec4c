// The Harmony's DPC+: its 3K driver, six banks of code that open with the chip's registers, a bank of graphics, and a
// kilobyte of frequencies.
#include "compiler/targets/cartridges/cartridge.h"

namespace woodgrain::compiler {
namespace {

// Stella looks for the name twice. Gopher2600 also wants four bytes that the real driver has at $20.
Driver harmony_driver() {
    Driver driver{
        .name = "DPC+ driver", .file_name = "DPCplus.arm", .filler = std::string(0xC00, '\0'), .mark = "DPC+"};
    driver.filler.replace(0, 4, driver.mark).replace(5, 4, driver.mark).replace(0x20, 4, "\x1E\xAB\xAD\x10");
    return driver;
}

}  // namespace

Cartridge dpc_plus_cartridge() {
    constexpr int graphics_bank = 7;
    constexpr int register_bytes = 0x80;
    Cartridge cartridge{.name = "DPC+",
                        .kernel_bank = Bank{1},
                        .picture_bank = Bank{graphics_bank},
                        .first_hotspot = 0x1FF6,
                        .read_ports_end = 0x28,
                        .ports_address = 0x1000,
                        .call_port = 0x105A,
                        .driver = harmony_driver(),
                        .trailer_size = 0x400};
    for (int number = 1; number <= graphics_bank; ++number) {
        cartridge.banks.push_back({.bank = Bank{number},
                                   .origin = static_cast<std::uint32_t>(number * bank_size),
                                   .address = static_cast<std::uint16_t>(number * 0x2000 - 0x1000),
                                   .first_free = number == graphics_bank ? 0 : register_bytes,
                                   .holds_code = number != graphics_bank});
    }
    return cartridge;
}

}  // namespace woodgrain::compiler
