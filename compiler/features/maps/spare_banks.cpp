#include "compiler/features/maps/spare_banks.h"

#include <algorithm>

namespace woodgrain::compiler::maps {

SpareBanks::SpareBanks(const Cartridge& cartridge, const std::set<Bank>& named) {
    for (auto layout = cartridge.banks.rbegin(); layout != cartridge.banks.rend(); ++layout) {
        if (layout->holds_code) banks_.push_back(layout->bank);
    }
    const auto rank = [&](Bank bank) { return bank == cartridge.kernel_bank ? 2 : named.contains(bank) ? 1 : 0; };
    std::ranges::stable_sort(banks_, {}, rank);
    spare_count_ = static_cast<std::size_t>(std::ranges::count(banks_, 0, rank));
}

Bank SpareBanks::take(int bytes) {
    constexpr int room = 3200;  // leaves enough for the code that reads them
    if (load_ > 0 && (next_ >= spare_count_ || load_ + bytes > room)) {
        ++next_;
        load_ = 0;
    }
    load_ += bytes;
    return banks_[next_ % banks_.size()];
}

}  // namespace woodgrain::compiler::maps
