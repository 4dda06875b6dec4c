#include "emu/cart/dpc_driver.h"

#include <string_view>

#include "support/disk.h"

namespace woodgrain::emu {

FractionOnLowWrite fraction_rule_of_driver(std::span<const std::uint8_t> driver) {
    // How a driver handles DFxFRACLOW: `bic lr, #$0FF00000` makes way for the new byte, and in the later versions
    // `bic lr, #$000FF000` then clears the fraction.
    constexpr std::string_view clears_both = "\xFF\xE6\xCE\xE3\xFF\xEA\xCE\xE3";
    return as_text(driver).find(clears_both) == std::string_view::npos ? FractionOnLowWrite::kept
                                                                       : FractionOnLowWrite::cleared;
}

}  // namespace woodgrain::emu
