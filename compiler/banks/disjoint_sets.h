// Sets of indices that can be joined.
#pragma once

#include <numeric>
#include <vector>

namespace woodgrain::compiler::banks {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : leaders_(count) { std::iota(leaders_.begin(), leaders_.end(), 0); }

    std::size_t find(std::size_t index) {
        while (leaders_[index] != index) index = leaders_[index] = leaders_[leaders_[index]];
        return index;
    }

    // The first keeps its leader.
    void join(std::size_t first, std::size_t second) { leaders_[find(second)] = find(first); }

private:
    std::vector<std::size_t> leaders_;
};

}  // namespace woodgrain::compiler::banks
