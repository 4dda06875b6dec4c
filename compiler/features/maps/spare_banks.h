// Where the parts of a map go that its own bank can't hold.
#pragma once

#include <set>
#include <vector>

#include "compiler/targets/target.h"

namespace woodgrain::compiler::maps {

// Hands out the banks that no `bank` line names, from the last, and then each of the others in turn.
class SpareBanks {
public:
    SpareBanks(const Cartridge& cartridge, const std::set<Bank>& named);

    Bank take(int bytes);

private:
    std::vector<Bank> banks_;
    std::size_t spare_count_ = 0;
    std::size_t next_ = 0;
    int load_ = 0;  // of that bank
};

}  // namespace woodgrain::compiler::maps
