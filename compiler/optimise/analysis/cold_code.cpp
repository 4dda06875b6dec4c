#include "compiler/optimise/analysis/cold_code.h"

#include <algorithm>
#include <utility>

#include "compiler/optimise/analysis/flow.h"

namespace woodgrain::compiler::opt {
namespace {

bool draws_picture(const Graph& graph, BlockId id) {
    return std::ranges::any_of(graph.ops(id),
                               [&](const Op& op) { return op.is_call() && graph.is_drawscreen(op.callee()); });
}

// How often each block runs in a frame, if every test is as likely to go one way as the other. One run sets out from
// each `drawscreen`, is divided at each branch, and ends at the next.
ByBlock<double> estimate_heat(const Graph& graph, const Flow& flow) {
    constexpr int turns_of_loops = 8;
    ByBlock<double> heat(graph.size());
    ByBlock<double> arriving(graph.size());
    for (const BlockId id : flow.order()) arriving[id] = graph.is_root(id) ? 1 : 0;
    for (int turn = 0; turn < turns_of_loops; ++turn) {
        for (const BlockId id : flow.order()) {
            const double runs = std::exchange(arriving[id], 0);
            heat[id] += runs;
            const double leaving = !draws_picture(graph, id) ? runs : turn == 0 ? 1 : 0;
            int ways = 0;
            ir::for_each_successor(graph[id].exit, [&](BlockId) { ++ways; });
            for_each_out_edge(graph, id,
                              [&](BlockId to, bool is_call) { arriving[to] += is_call ? runs : leaving / ways; });
        }
    }
    return heat;
}

// From a strobe of the TIA to the next `drawscreen`, the program may be drawing lines of its own.
ByBlock<bool> find_beam_races(const Graph& graph, const Flow& flow) {
    ByBlock<bool> races(graph.size());
    std::vector<BlockId> pending;
    for (const BlockId id : flow.order()) {
        if (std::ranges::any_of(graph.ops(id), &Op::is_strobe)) pending.push_back(id);
    }
    while (!pending.empty()) {
        const BlockId id = pending.back();
        pending.pop_back();
        if (std::exchange(races[id], true)) continue;
        const bool ends_race = draws_picture(graph, id) && std::ranges::none_of(graph.ops(id), &Op::is_strobe);
        for_each_out_edge(graph, id, [&](BlockId to, bool is_call) {
            if (is_call || !ends_race) pending.push_back(to);
        });
    }
    return races;
}

}  // namespace

void choose_cold_code(Graph& graph, int percent) {
    const Flow flow(graph);
    const ByBlock<double> heat = estimate_heat(graph, flow);
    const ByBlock<bool> races = find_beam_races(graph, flow);
    std::vector<BlockId> blocks = flow.order();
    std::ranges::stable_sort(blocks, {}, [&](BlockId id) { return heat[id]; });
    int total = 0;
    for (const BlockId id : blocks) total += size_of(graph.ops(id));
    int bytes = 0;
    for (const BlockId id : blocks) {
        if (bytes * 100 > total * percent) break;
        bytes += size_of(graph.ops(id));
        graph.code(id).may_slow = !races[id];
    }
}

}  // namespace woodgrain::compiler::opt
