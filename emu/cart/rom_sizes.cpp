#include "emu/cart/rom_sizes.h"

#include <algorithm>
#include <bit>

namespace woodgrain::emu {

namespace {

// An assembler stops at the last byte that it is given, and many programs give no vector for BRK.
constexpr std::size_t vector_size = 2;
constexpr std::size_t most_spare_bytes = 512;

bool is_spare(RomBytes tail) {
    return tail.size() <= most_spare_bytes || std::ranges::count(tail, tail.front()) == std::ssize(tail);
}

// Tells a ROM of one bank from any other small file: its reset vector leads into the cartridge.
bool can_start(RomBytes chip) { return chip.size() > 4_k || (chip[chip.size() - 3] & 0x10) != 0; }

}  // namespace

std::size_t RomSizes::largest_within(std::size_t limit) const {
    if (limit < least) return 0;
    if (limit >= most) return most;
    return step == 0 ? std::bit_floor(limit) : limit - (limit - least) % step;
}

std::optional<std::vector<std::uint8_t>> chip_in(RomBytes file, RomSizes sizes) {
    while (file.size() > sizes.most && has_mark(file, Mark::equal_halves)) file = file.first(file.size() / 2);
    std::vector<std::uint8_t> chip(file.begin(), file.end());
    if (sizes.largest_within(file.size()) == file.size()) return chip;

    const std::size_t size = sizes.largest_within(file.size() + vector_size);
    if (size == 0 || (size < file.size() && (size < 2_k || !is_spare(file.subspan(size))))) return std::nullopt;
    chip.resize(size);
    if (!can_start(chip)) return std::nullopt;
    return chip;
}

}  // namespace woodgrain::emu
