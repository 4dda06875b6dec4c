#include <algorithm>
#include <map>

#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

constexpr int call_and_return_cycles = 12;
constexpr int jump_cycles = 3;

// The blocks of a routine that nothing enters but one call. Empty if it has no such blocks, or is better called.
std::vector<BlockId> private_body(const Graph& graph, const Flow& flow, BlockId entry,
                                  ByBlock<std::size_t>& edges_seen) {
    constexpr std::size_t most_blocks = 400;
    constexpr int most_returns = 3;  // each but one may become a jump, two bytes longer
    std::vector<BlockId> body{entry};
    int returns = 0;
    edges_seen[entry] = 1;
    for (std::size_t i = 0; i < body.size() && i < most_blocks; ++i) {
        const ir::Exit& exit = graph[body[i]].exit;
        if (exit.kind == ExitKind::leave && !graph.ops(body[i]).empty()) ++returns;
        ir::for_each_successor(exit, [&](BlockId next) {
            if (edges_seen[next]++ == 0) body.push_back(next);
        });
    }
    const bool is_private =
        body.size() <= most_blocks && std::all_of(body.begin(), body.end(), [&](BlockId id) {
            return graph.is_near(entry, id) && !graph.is_root(id) && edges_seen[id] == flow.in_edges(id).size();
        });
    for (const BlockId id : body) edges_seen[id] = 0;
    return is_private && returns <= most_returns ? body : std::vector<BlockId>();
}

using Bodies = std::map<BlockId, std::vector<BlockId>>;

Bodies find_private_bodies(const Graph& graph, const Flow& flow, const ByBlock<Effects>& effects) {
    Bodies bodies;
    ByBlock<std::size_t> edges_seen(graph.size());
    for (const BlockId routine : flow.order()) {
        const auto edges = flow.in_edges(routine);
        if (std::ranges::count(edges, true, &Flow::Edge::is_call) != 1 || effects[routine].sees_stack) continue;
        const BlockId caller = std::ranges::find(edges, true, &Flow::Edge::is_call)->from;
        if (!graph.is_near(caller, routine) || graph.is_rigid(graph[caller].bank)) continue;
        std::vector<BlockId> body = private_body(graph, flow, routine, edges_seen);
        if (!body.empty()) bodies[routine] = std::move(body);
    }
    return bodies;
}

// The compiler's own code runs for the line that called it, and with the call gone nothing else would tell the tools.
// It keeps its empty span, so that the report still lists it apart.
void credit_to_call(Graph& graph, BlockId part, const ir::Origin& call) {
    for (Op& op : graph.ops(part)) {
        if (op.source.file != nullptr) continue;
        ir::Origin both = op.source;
        graph.add_origin(both, call);
        op.source.merge = both.merge;
    }
}

}  // namespace

void inline_calls(Graph& graph) {
    const Flow flow(graph);
    const Bodies bodies = find_private_bodies(graph, flow, find_effects(graph, flow));
    // Callers come first, so a body's returns are rewritten before its own calls split its blocks.
    for (const BlockId id : flow.order()) {
        for (std::size_t i = graph.ops(id).size(); i-- > 0;) {
            const Op call = graph.ops(id)[i];
            const auto body = call.is_call() ? bodies.find(call.callee()) : bodies.end();
            if (body == bodies.end()) continue;
            const BlockId rest = graph.split(id, i + 1);
            graph.ops(id).pop_back();
            graph.jump(id, call.callee(), call.source);
            graph.code(rest).spare_cycles = call_and_return_cycles - 2 * jump_cycles;
            for (const BlockId part : body->second) {
                credit_to_call(graph, part, call.source);
                if (graph[part].exit.kind == ExitKind::leave) graph.jump(part, rest);
            }
            graph.move_after(id, body->second);
        }
    }
}

void make_tail_calls(Graph& graph) {
    const Flow flow(graph);
    const ByBlock<Effects> effects = find_effects(graph, flow);
    const ByBlock<bool> returns_far = find_far_returns(graph, flow);
    for (const BlockId id : flow.order()) {
        std::vector<Op>& ops = graph.ops(id);
        if (graph[id].exit.kind != ExitKind::leave || ops.empty() || !ops.back().is_call() || returns_far[id]) continue;
        const BlockId callee = ops.back().callee();
        if (!graph.is_near(id, callee) || effects[callee].sees_stack) continue;
        graph.jump(id, callee, ops.back().source);
        ops.pop_back();
    }
}

}  // namespace woodgrain::compiler::opt
