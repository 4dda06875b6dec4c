#include "compiler/targets/cartridges/cartridge.h"

#include <algorithm>

namespace woodgrain::compiler {

bool Cartridge::reacts_to_read(int offset) const {
    const auto is_among = [&](int first, int count) { return offset >= first && offset < first + count; };
    return is_among(0, read_ports_end) || (has_plus_rom_ports && is_among(plus_rom_ports, 4)) ||
           (has_banks() && is_among(first_hotspot % bank_size, code_bank_count()));
}

int Cartridge::code_bank_count() const {
    return static_cast<int>(std::ranges::count_if(banks, &BankLayout::holds_code));
}

std::uint32_t Cartridge::first_origin() const {
    return banks.front().origin - static_cast<std::uint32_t>(driver ? driver->filler.size() : 0);
}

std::uint32_t Cartridge::trailer_origin() const {
    return banks.back().origin + static_cast<std::uint32_t>(banks.back().size);
}

}  // namespace woodgrain::compiler
