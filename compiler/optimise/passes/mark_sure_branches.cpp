#include "compiler/optimise/analysis/known_values.h"
#include "compiler/optimise/analysis/placement.h"
#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {

namespace {

// A branch that runs into neither of its ways ends in a jump. That is given to the later way, since the other is
// likely to be a loop.
void spell_out_jumps(Graph& graph) {
    const Placement placement(graph);
    for (const BlockId id : graph.order()) {
        const ir::Exit exit = graph[id].exit;
        if (exit.kind != ExitKind::branch || placement.falls_into(id, exit.taken) ||
            placement.falls_into(id, exit.next))
            continue;
        if (!placement.reaches(id, placement.start(exit.taken)) || !placement.reaches(id, placement.start(exit.next)))
            continue;
        const BlockId later = placement.start(exit.taken) > placement.start(exit.next) ? exit.taken : exit.next;
        const BlockId jump = graph.add_after(id);
        graph[jump].exit = {.kind = ExitKind::jump, .next = later, .source = exit.source};
        (later == exit.taken ? graph[id].exit.taken : graph[id].exit.next) = jump;
    }
    graph.place_new_blocks();
}

}  // namespace

void mark_sure_branches(Graph& graph) {
    using enum isa::Mnemonic;
    spell_out_jumps(graph);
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
