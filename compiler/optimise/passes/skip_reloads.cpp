// Where several ways meet, often only some lack the value that is loaded first. Splitting the block there costs no
// bytes. Only registers are relied on, and they keep their values everywhere.
#include <map>

#include "compiler/optimise/analysis/known_values.h"
#include "compiler/optimise/analysis/placement.h"
#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

// Whether the block starts with a load whose flags nothing needs.
ByBlock<bool> find_plain_loads(const Graph& graph, const Analysis& analysis) {
    ByBlock<bool> starts_with_load(graph.size());
    std::vector<Registers> live_after;
    for (const BlockId id : analysis.flow.order()) {
        const std::vector<Op>& ops = graph.ops(id);
        if (ops.empty() || graph.is_delay(id) || loaded_register(ops.front()) == Registers::none ||
            analysis.flow.in_edges(id).size() < 2)
            continue;
        analysis.liveness.list_live_registers(id, live_after);
        starts_with_load[id] = !overlap(live_after.front(), Registers::zero_and_sign);
    }
    return starts_with_load;
}

}  // namespace

void skip_reloads(Graph& graph, const Analysis& analysis) {
    const KnownValues values(graph, analysis.flow, analysis.effects);
    const Placement placement(graph);
    const ByBlock<bool> starts_with_load = find_plain_loads(graph, analysis);
    std::map<BlockId, std::vector<BlockId>> skippers;  // by target
    for (const BlockId id : analysis.flow.order()) {
        const auto may_skip = [&](BlockId next) { return starts_with_load[next] && !placement.falls_into(id, next); };
        bool is_worth_following = false;
        ir::for_each_successor(graph[id].exit,
                               [&](BlockId next) { is_worth_following = is_worth_following || may_skip(next); });
        if (!is_worth_following) continue;
        Knowledge known = values.at_start(id);
        for (const Op& op : graph.ops(id)) values.run(id, op, known);
        values.for_each_feasible_edge(id, graph[id].exit, known, [&](BlockId next, const Knowledge& there) {
            if (may_skip(next) && there.holds(loaded_register(graph.ops(next).front()), graph.ops(next).front()))
                skippers[next].push_back(id);
        });
    }
    // All exits change before any block is split, which would move them.
    std::map<BlockId, BlockId> rests;
    for (const auto& [target, sources] : skippers) {
        const BlockId rest = rests[target] = graph.add_after(target);
        for (const BlockId source : sources) {
            ir::for_each_successor(graph[source].exit,
                                   [&, skipped = target](BlockId& next) { next = next == skipped ? rest : next; });
        }
    }
    for (const auto& [target, rest] : rests) graph.move_tail(target, 1, rest);
}

}  // namespace woodgrain::compiler::opt
