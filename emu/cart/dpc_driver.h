// The first 3K of a DPC+ ROM is the Harmony's driver. We don't run it, but its version decides one rule.
#pragma once

#include <cstdint>
#include <span>

#include "emu/cart/dpc_fetchers.h"

namespace woodgrain::emu {

FractionOnLowWrite fraction_rule_of_driver(std::span<const std::uint8_t> driver);

}  // namespace woodgrain::emu
