// Smaller code may be slower only by what has been saved on every way to it, so no path gets slower than it was.
// Code that runs once before the first picture has no such limit, nor has code that `-Os` may slow.
#pragma once

#include "compiler/optimise/analysis/flow.h"

namespace woodgrain::compiler::opt {

class CycleBudget {
public:
    CycleBudget(Graph& graph, const Flow& flow);

    int available(BlockId id) const;
    bool can_spend(BlockId id, int cycles) const { return cycles == 0 || available(id) >= cycles; }
    void spend(BlockId id, int cycles);

private:
    // Visits the block and the few that always run just before it.
    template <typename Visit>
    void for_each_payer(BlockId id, const Visit& visit) const;

    Graph& graph_;
    const Flow& flow_;
    ByBlock<bool> is_timed_;
};

}  // namespace woodgrain::compiler::opt
