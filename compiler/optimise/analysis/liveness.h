// What may still be read. An instruction whose results are never read does not count as a reader itself.
#pragma once

#include "compiler/optimise/analysis/effects.h"

namespace woodgrain::compiler::opt {

class Liveness {
public:
    Liveness(const Graph& graph, const Flow& flow, const ByBlock<Effects>& effects);

    const Storage& at_start(BlockId id) const { return at_start_[id]; }
    // Just before the exit.
    Storage at_end(BlockId id) const;
    // Takes `live` from after the op to before it. False if the op does nothing that is needed.
    bool step_back(const Op& op, Storage& live) const;
    // For each op, the registers and flags that are needed after it.
    void list_live_registers(BlockId id, std::vector<Registers>& live_after) const;

private:
    const Graph& graph_;
    const ByBlock<Effects>& effects_;
    ByBlock<Storage> at_start_;
    ByBlock<Storage> at_return_;
};

}  // namespace woodgrain::compiler::opt
