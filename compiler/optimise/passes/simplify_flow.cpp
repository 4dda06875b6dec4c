#include <algorithm>
#include <map>

#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

bool does_nothing(const Graph& graph, BlockId id) {
    return graph[id].home == ir::Block::Home::program && graph.ops(id).empty();
}

// The end of a run of empty blocks within one bank. A loop of them stays a loop.
BlockId final_target(const Graph& graph, BlockId id) {
    constexpr int longest_run = 32;
    for (int i = 0; i < longest_run && does_nothing(graph, id); ++i) {
        const ir::Exit& exit = graph[id].exit;
        if (exit.kind != ExitKind::jump || !graph.is_near(id, exit.next)) break;
        id = exit.next;
    }
    return id;
}

void thread_exit(Graph& graph, BlockId id) {
    ir::Exit& exit = graph[id].exit;
    ir::for_each_successor(exit, [&](BlockId& next) { next = final_target(graph, next); });
    if (exit.kind == ExitKind::branch && exit.taken == exit.next) graph.jump(id, exit.next);
    if (exit.kind != ExitKind::jump || !does_nothing(graph, exit.next) || !graph.is_near(id, exit.next)) return;
    if (const ir::Exit& last = graph[exit.next].exit; last.kind == ExitKind::leave) exit = last;
}

// A label whose block is now passed over goes to the block that does its work.
void pass_on_names(Graph& graph, const Flow& flow) {
    // Gathered back to front, since putting each in front of the others would take quadratic time.
    std::map<BlockId, std::vector<std::string>> inherited;
    for (const BlockId id : graph.order()) {
        std::vector<std::string>& names = graph[id].names;
        if (flow.is_reached(id) || names.empty()) continue;
        const BlockId heir = final_target(graph, id);
        if (heir == id) continue;
        std::vector<std::string>& gathered = inherited[heir];
        if (graph[heir].names.empty() && gathered.empty()) graph[heir].source = graph[id].source;
        gathered.insert(gathered.end(), names.rbegin(), names.rend());
        names.clear();
    }
    for (const auto& [heir, names] : inherited)
        graph[heir].names.insert(graph[heir].names.begin(), names.rbegin(), names.rend());
}

void absorb_followers(Graph& graph, const Flow& flow, BlockId id, ByBlock<bool>& is_absorbed) {
    while (graph[id].exit.kind == ExitKind::jump) {
        const BlockId next = graph[id].exit.next;
        if (next == id || !graph.is_near(id, next) || !flow.sole_predecessor(next) || !graph[next].names.empty())
            return;
        Code& code = graph.code(id);
        const Code& more = graph.code(next);
        code.ops.insert(code.ops.end(), more.ops.begin(), more.ops.end());
        code.stack_depth = std::max(code.stack_depth, more.stack_depth);
        code.spare_cycles += more.spare_cycles;
        graph[id].exit = graph[next].exit;
        is_absorbed[next] = true;
    }
}

}  // namespace

void simplify_flow(Graph& graph) {
    for (auto id = graph.order().rbegin(); id != graph.order().rend(); ++id) {
        thread_exit(graph, *id);
        for (Op& op : graph.ops(*id)) {
            if (op.is_call()) op.key = static_cast<std::int32_t>(final_target(graph, op.callee()));
        }
    }
    const Flow flow(graph);
    pass_on_names(graph, flow);
    ByBlock<bool> is_absorbed(graph.size());
    for (const BlockId id : flow.order()) {
        if (!is_absorbed[id]) absorb_followers(graph, flow, id, is_absorbed);
    }
    std::erase_if(graph.order(), [&](BlockId id) { return !flow.is_reached(id) || is_absorbed[id]; });
}

}  // namespace woodgrain::compiler::opt
