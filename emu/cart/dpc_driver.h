// The first 3K of a DPC+ ROM is the Harmony's driver. We don't run it, but its version decides one rule.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "emu/cart/dpc_fetchers.h"

namespace woodgrain::emu {

// In lower-case hexadecimal. Drivers are known by their MD5.
std::string md5_of(std::span<const std::uint8_t> bytes);

FractionOnLowWrite fraction_rule_of_driver(std::string_view md5);

}  // namespace woodgrain::emu
