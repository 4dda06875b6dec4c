#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {

void remove_dead_code(Graph& graph, const Analysis& analysis) {
    for (const BlockId id : analysis.flow.order()) {
        Code& code = graph.code(id);
        Storage live = analysis.liveness.at_end(id);
        auto kept = code.ops.rbegin();
        for (auto op = kept; op != code.ops.rend(); ++op) {
            if (analysis.liveness.step_back(*op, live)) {
                *kept++ = *op;
            } else {
                code.spare_cycles += op->cycles();
            }
        }
        code.ops.erase(code.ops.begin(), kept.base());
    }
}

}  // namespace woodgrain::compiler::opt
