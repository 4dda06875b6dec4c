// Dividing by a small number as multiplying by its reciprocal: a run of halvings, some with the dividend added first.
#pragma once

#include <optional>
#include <vector>

namespace woodgrain::compiler {

struct Reciprocal {
    int bias = 0;            // added, with the carry, after the first halving; 0 for none
    std::vector<bool> adds;  // for each halving after the first

    // What the 6502 would make of it, carries included.
    int apply(int dividend) const;
};

// The shortest that is exact for every byte, if there is one.
std::optional<Reciprocal> find_reciprocal(int divisor);

}  // namespace woodgrain::compiler
