#include "compiler/optimise/analysis/known_values.h"

#include <algorithm>

namespace woodgrain::compiler::opt {
namespace {

// After so many changes at a loop's start, whatever changes again is given up, and after more, everything. That
// bounds the work.
constexpr int most_careful_widenings = 5;
constexpr int most_widenings = 20;

int likely_limit(const std::vector<Op>& ops) {
    const auto last =
        std::find_if(ops.rbegin(), ops.rend(), [](const Op& op) { return compared_register(op) != Registers::none; });
    return last != ops.rend() && last->place == Place::number ? last->key : 0;
}

}  // namespace

template <typename Wake>
void KnownValues::note_writes(BlockId id, Cells cells, const Wake& wake) {
    if ((cells - writes_[id].cells).is_empty()) return;
    for (std::vector<BlockId> pending{id}; !pending.empty();) {
        const BlockId block = pending.back();
        pending.pop_back();
        if ((cells - writes_[block].cells).is_empty()) continue;
        writes_[block].cells = writes_[block].cells | cells;
        for (const Flow::Edge edge : flow_.in_edges(block)) {
            pending.push_back(edge.from);
            if (edge.is_call) wake(edge.from);
        }
    }
}

template <typename Wake>
void KnownValues::follow(BlockId id, const Wake& wake) {
    if (!states_[slot(id)]) return;
    Knowledge known = at_start(id);
    for (const Op& op : graph_.ops(id)) {
        if (op.is_call()) {
            known.forget(clobbered_by_call(graph_, id, op.callee()));
            if (arrive(id, op.callee(), known)) wake(op.callee());
        } else if (op.place == Place::array && op.behaviour().stores) {
            note_writes(id, op.cells_for(known.range_of(op.index_register())), wake);
        }
        run(id, op, known);
    }
    for_each_feasible_edge(id, graph_[id].exit, known, [&](BlockId next, const Knowledge& there) {
        if (arrive(id, next, there)) wake(next);
    });
}

KnownValues::KnownValues(const Graph& graph, const Flow& flow, const ByBlock<Effects>& effects)
    : graph_(graph),
      flow_(flow),
      writes_(graph.size()),
      x_loads_(graph.size()),
      widenings_(graph.size()),
      states_(flow.order().size()) {
    for (std::size_t i = 0; i < graph.size(); ++i) {
        const auto id = static_cast<BlockId>(i);
        writes_[id] = {effects[id].writes.registers, effects[id].named_writes};
    }
    for (const BlockId id : flow.order()) {
        x_loads_[id] = effects[id].x_loads;
        if (graph.is_root(id)) states_[slot(id)] = nothing();
        if (graph.is_start(id)) states_[slot(id)]->learn_cleared(graph.plain_variables());
    }
    flow.solve(Flow::Direction::forward, [&](BlockId id, const auto& wake) { follow(id, wake); });
}

void KnownValues::run(BlockId id, const Op& op, Knowledge& known) const {
    if (op.kind == Op::Kind::machine) return known.run(op);
    known.forget(op.is_call() ? writes_[op.callee()] : Storage::all());
    if (!op.is_call()) return;
    known.forget(clobbered_by_call(graph_, id, op.callee()));
    if (!(x_loads_[op.callee()] - known.cells_in(Registers::x)).is_empty()) known.forget(Registers::x);
    known.learn_within(Registers::a, {0, op.result_limit});
}

bool KnownValues::arrive(BlockId from, BlockId to, const Knowledge& known) {
    if (!flow_.is_reached(to)) return false;
    std::optional<Knowledge>& state = states_[slot(to)];
    if (!state || (flow_.sole_predecessor(to) && *state != known)) {
        state = known;
        return true;
    }
    if (!flow_.is_back_edge(from, to)) return state->join(known);
    const auto limit =
        widenings_[to] < most_careful_widenings ? std::optional(likely_limit(graph_.ops(from))) : std::nullopt;
    if (!state->widen(known, limit)) return false;
    if (++widenings_[to] > most_widenings) state->join(nothing());
    return true;
}

}  // namespace woodgrain::compiler::opt
