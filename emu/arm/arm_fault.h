// Why ARM code cannot go on.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string_view>

#include "emu/arm/memory_map.h"

namespace woodgrain::emu {

class ArmFault : public std::runtime_error {
public:
    // `deed` finishes the sentence "the ARM code at 0x00000C08 ...".
    ArmFault(ArmAddress address, std::string_view deed)
        : std::runtime_error(fmt::format("the ARM code at 0x{:08X} {}", address, deed)), address_(address) {}

    ArmAddress address() const { return address_; }

private:
    ArmAddress address_;
};

}  // namespace woodgrain::emu
