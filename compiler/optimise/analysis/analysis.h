// The analyses that most passes need, of the graph as it is now.
#pragma once

#include "compiler/optimise/analysis/liveness.h"

namespace woodgrain::compiler::opt {

struct Analysis {
    explicit Analysis(const Graph& graph)
        : flow(graph), effects(find_effects(graph, flow)), liveness(graph, flow, effects) {}
    Analysis(const Analysis&) = delete;
    Analysis& operator=(const Analysis&) = delete;

    Flow flow;
    ByBlock<Effects> effects;
    Liveness liveness;
};

}  // namespace woodgrain::compiler::opt
