#include "compiler/optimise/known_values.h"
#include "compiler/optimise/passes.h"
#include "compiler/optimise/placement.h"

namespace woodgrain::compiler::opt {

void mark_sure_branches(Graph& graph) {
    using enum isa::Mnemonic;
    const Flow flow(graph);
    const KnownValues values(graph, flow, find_effects(graph, flow));
    const Placement placement(graph);
    for (const BlockId id : flow.order()) {
        ir::Exit& exit = graph[id].exit;
        if (exit.kind != ExitKind::jump || !graph.is_near(id, exit.next) || placement.falls_into(id, exit.next))
            continue;
        Knowledge known = values.at_start(id);
        for (const Op& op : graph.ops(id)) values.run(id, op, known);
        for (const Mnemonic branch : {bcc, bcs, bne, beq, bpl, bmi, bvc, bvs}) {
            if (known.takes(branch).value_or(false))
                exit = {.kind = ExitKind::branch,
                        .next = exit.next,
                        .taken = exit.next,
                        .condition = branch,
                        .source = exit.source};
        }
    }
}

}  // namespace woodgrain::compiler::opt
