#include "emu/cart/load_cartridge.h"

#include <algorithm>

#include "emu/cart/atari_cartridge.h"
#include "support/diagnostics.h"

namespace woodgrain::emu {

namespace {

// A Superchip hides the first 256 bytes of each bank, which builders fill with the same 128 bytes twice.
Superchip detect_superchip(std::span<const std::uint8_t> rom) {
    if (rom.size() <= Cartridge::window_size) return Superchip::absent;
    for (std::size_t bank = 0; bank + Cartridge::window_size <= rom.size(); bank += Cartridge::window_size) {
        if (!std::ranges::equal(rom.subspan(bank, 128), rom.subspan(bank + 128, 128))) return Superchip::absent;
    }
    return Superchip::fitted;
}

}  // namespace

std::unique_ptr<Cartridge> load_cartridge(std::span<const std::uint8_t> rom, std::string_view /*name*/) {
    try {
        const auto image = std::make_shared<const std::vector<std::uint8_t>>(rom.begin(), rom.end());
        return std::make_unique<AtariCartridge>(image, detect_superchip(rom));
    } catch (const std::invalid_argument& error) {
        throw InputError(Diagnostic::about_file({}, error.what()));
    }
}

}  // namespace woodgrain::emu
