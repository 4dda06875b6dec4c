#include "compiler/targets/cartridges/cartridge.h"

#include <algorithm>

namespace woodgrain::compiler {

int Cartridge::code_bank_count() const { return static_cast<int>(std::ranges::count_if(banks, &BankLayout::holds_code)); }

std::uint32_t Cartridge::first_origin() const {
    return banks.front().origin - static_cast<std::uint32_t>(driver ? driver->filler.size() : 0);
}

std::uint32_t Cartridge::trailer_origin() const {
    return banks.back().origin + static_cast<std::uint32_t>(banks.back().size);
}

}  // namespace woodgrain::compiler
