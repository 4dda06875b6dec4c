// Shares the nodes of a graph out among banks, so that each bank's fit and the links between banks weigh little.
//
// Nodes merge along their heaviest links into clusters of twice the size at each level. The coarsest level that can be
// packed is packed; then, level by level back down, a cluster moves to the bank that it has most links with.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "compiler/targets/cartridges/cartridge.h"

namespace woodgrain::compiler::banks {

struct Unit {
    int size = 0;
    std::set<std::size_t> shared;  // what it needs in its bank, where one copy serves all
    std::optional<Bank> bank;      // if it has no choice
};

struct Link {
    std::size_t from = 0;
    std::size_t to = 0;
    std::int64_t weight = 0;
};

struct UnitGraph {
    std::vector<Unit> units;
    std::vector<Link> links;
    std::vector<int> shared_sizes;
};

struct Partition {
    std::vector<Bank> banks;  // by unit
    std::vector<int> loads;   // by bank
};

// `rooms` is by bank. What fits nowhere goes where there is most room.
Partition partition(const UnitGraph& graph, const std::vector<int>& rooms);

// Every unit that has a choice goes in `bank`.
Partition keep_together(const UnitGraph& graph, Bank bank, std::size_t bank_count);

}  // namespace woodgrain::compiler::banks
