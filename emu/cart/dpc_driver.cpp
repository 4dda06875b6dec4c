#include "emu/cart/dpc_driver.h"

#include <md5.h>

#include <array>

namespace woodgrain::emu {

std::string md5_of(std::span<const std::uint8_t> bytes) {
    std::array<char, MD5_DIGEST_STRING_LENGTH> text{};
    return MD5Data(bytes.data(), bytes.size(), text.data());
}

FractionOnLowWrite fraction_rule_of_driver(std::string_view md5) {
    const bool clears = md5 == "5f80b5a5adbe483addc3f6e6f1b472f8" ||  // the one that batari Basic ships
                        md5 == "8dd73b44fd11c488326ce507cbeb19d1";
    return clears ? FractionOnLowWrite::cleared : FractionOnLowWrite::kept;
}

}  // namespace woodgrain::emu
