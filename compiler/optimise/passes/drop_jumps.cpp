#include "compiler/optimise/analysis/decided_tests.h"
#include "compiler/optimise/analysis/known_values.h"
#include "compiler/optimise/analysis/placement.h"
#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

// A test that is now run through may change A and the flags where nothing needs them. So the flags are not relied
// on, and A only if it has just been compared.
Knowledge known_at_jump(const Graph& graph, const Flow& flow, const KnownValues& values, BlockId id) {
    const auto before = flow.sole_predecessor(id);
    Knowledge known = values.at_start(id);
    if (!before || graph.ops(*before).empty() || !graph.ops(*before).back().is(Mnemonic::cmp))
        known.forget(Registers::a);
    for (const Op& op : graph.ops(id)) {
        values.run(id, op, known);
        if (op.is_call()) known.forget(Registers::a);
    }
    known.forget(Registers::flags);
    return known;
}

}  // namespace

void drop_jumps(Graph& graph, const Analysis& analysis) {
    constexpr int most_cycles = 6;  // a jump takes 3
    const KnownValues values(graph, analysis.flow, analysis.effects);
    const Placement placement(graph);
    for (const BlockId id : analysis.flow.order()) {
        const ir::Exit& exit = graph[id].exit;
        const std::optional<BlockId> follower = placement.follower_of(id);
        if (exit.kind != ExitKind::jump || !follower || *follower == exit.next || !graph.is_near(id, exit.next))
            continue;
        const Knowledge known = known_at_jump(graph, analysis.flow, values, id);
        const Registers may_change =
            (Registers::a | Registers::flags) - analysis.liveness.at_start(exit.next).registers;
        DecidedTests tests(graph, analysis.flow, id, *follower, known);
        if (!tests.advance() || tests.at() != exit.next || tests.cycles() > most_cycles ||
            !includes(may_change, tests.changed()))
            continue;
        for (Op& op : graph.ops(*follower)) graph.add_origin(op.source, exit.source);
        graph.add_origin(graph[*follower].exit.source, exit.source);
        graph.jump(id, *follower);
    }
}

}  // namespace woodgrain::compiler::opt
