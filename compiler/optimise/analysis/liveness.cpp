#include "compiler/optimise/analysis/liveness.h"

#include <algorithm>

namespace woodgrain::compiler::opt {

Liveness::Liveness(const Graph& graph, const Flow& flow, const ByBlock<Effects>& effects)
    : graph_(graph), effects_(effects), at_start_(graph.size()), at_return_(graph.size()) {
    std::vector<BlockId> pending;
    // What a caller needs afterwards is needed at every return that its callee leads to.
    const auto need_at_returns = [&](BlockId start, Storage needed, const auto& wake) {
        for (pending.assign(1, start); !pending.empty();) {
            const BlockId id = pending.back();
            pending.pop_back();
            if ((at_return_[id] | needed) == at_return_[id]) continue;
            at_return_[id] = at_return_[id] | needed;
            if (graph[id].exit.kind == ExitKind::leave) wake(id);
            ir::for_each_successor(graph[id].exit, [&](BlockId next) { pending.push_back(next); });
        }
    };
    for (const BlockId id : flow.order()) {
        const auto& ops = graph.ops(id);
        const bool hides_caller =
            graph.is_root(id) || std::any_of(ops.begin(), ops.end(), [](const Op& op) { return op.drops_return; });
        if (hides_caller) need_at_returns(id, Storage::all(), [](BlockId) {});
    }
    flow.solve(Flow::Direction::backward, [&](BlockId id, const auto& wake) {
        Storage live = at_end(id);
        for (std::size_t i = graph.ops(id).size(); i-- > 0;) {
            const Op& op = graph.ops(id)[i];
            if (op.is_call()) need_at_returns(op.callee(), live, wake);
            step_back(op, live);
        }
        if (live == at_start_[id]) return;
        at_start_[id] = live;
        for (const Flow::Edge edge : flow.in_edges(id)) wake(edge.from);
    });
}

Storage Liveness::at_end(BlockId id) const {
    const ir::Exit& exit = graph_[id].exit;
    if (exit.kind == ExitKind::none) return Storage::all();
    if (exit.kind == ExitKind::restart) return {.cells = graph_.variables()};
    if (exit.kind == ExitKind::leave) return at_return_[id];
    Storage live;
    ir::for_each_successor(exit, [&](BlockId next) {
        live = live | (graph_[next].home == ir::Block::Home::program ? at_start_[next] : Storage::all());
    });
    if (exit.kind == ExitKind::branch) live.registers |= flag_tested_by(exit.condition);
    if (exit.kind == ExitKind::table) live.registers |= Registers::x;
    return live;
}

bool Liveness::step_back(const Op& op, Storage& live) const {
    if (op.kind == Op::Kind::assembly) {
        live = Storage::all();
    } else if (op.is_call()) {
        const Storage& reads = effects_[op.callee()].reads;
        const bool is_seen = graph_[op.callee()].home == ir::Block::Home::program;
        live = is_seen ? at_start_[op.callee()] & (reads | live) : reads;
    } else {
        const Behaviour does = op.behaviour();
        const bool is_kept = does.is_pinned || op.place == Place::hardware || op.place == Place::anywhere;
        const bool store_matters = does.stores && (op.place != Place::cell || live.cells.has(op.key));
        if (!is_kept && !store_matters && !overlap(does.writes, live.registers)) return false;
        live.registers = (live.registers - does.writes) | does.reads;
        if (does.stores && op.place == Place::cell) live.cells = live.cells - op.cells();
        if (does.loads) live.cells = live.cells | op.cells();
    }
    return true;
}

void Liveness::list_live_registers(BlockId id, std::vector<Registers>& live_after) const {
    const std::vector<Op>& ops = graph_.ops(id);
    live_after.resize(ops.size());
    Storage live = at_end(id);
    for (std::size_t i = ops.size(); i-- > 0;) {
        live_after[i] = live.registers;
        step_back(ops[i], live);
    }
}

}  // namespace woodgrain::compiler::opt
