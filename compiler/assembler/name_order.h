// Sorts names by their first bytes taken as a number, which seldom has to look at the text again.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace woodgrain::assembler {

// Indexes into `names`, in the order of std::string's `<`; equal names keep their order.
std::vector<std::uint32_t> order_of_names(const std::vector<std::string_view>& names);

}  // namespace woodgrain::assembler
