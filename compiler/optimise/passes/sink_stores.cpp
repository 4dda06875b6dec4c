#include <algorithm>

#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

// Whether it is all the same to `op` if `store` has been made, as long as it is made afterwards.
bool is_blind_to(const Op& op, const Op& store) {
    if (op.kind != Op::Kind::machine || !(op.cells() & store.cells()).is_empty()) return false;
    return !overlap(op.behaviour().writes, store.index_register());
}

// The store in `ops` that is like `store`, if it could as well come last.
std::optional<std::size_t> find_late_store(const std::vector<Op>& ops, const Op& store) {
    constexpr std::size_t farthest_move = 64;
    for (std::size_t i = ops.size(); i-- > 0 && ops.size() - i <= farthest_move;) {
        if (ops[i].does_the_same_as(store)) return i;
        if (!is_blind_to(ops[i], store) || overlap(ops[i].behaviour().writes, stored_register(store))) break;
    }
    return std::nullopt;
}

void sink_into(Graph& graph, BlockId id, BlockId body) {
    std::vector<Op>& before = graph.ops(id);
    std::vector<Op>& inside = graph.ops(body);
    for (std::size_t i = inside.size(); i-- > 0;) {
        Op store = inside[i];
        if (stored_register(store) == Registers::none || (store.place != Place::cell && store.place != Place::array))
            continue;
        store.index = {};  // what is known of it here need not hold on the other way
        const auto first = find_late_store(before, store);
        const auto second = inside.begin() + static_cast<std::ptrdiff_t>(i);
        if (!first || find_late_store(inside, store) != i ||
            !std::all_of(inside.begin(), second, [&](const Op& op) { return is_blind_to(op, store); }))
            continue;

        graph.add_origin(store.source, before[*first].source);
        before.erase(before.begin() + static_cast<std::ptrdiff_t>(*first));
        inside.erase(second);
        graph.code(body).spare_cycles += store.cycles();
        const BlockId shared = graph.split(body, inside.size());
        graph.ops(shared) = {store};
        ir::Exit& exit = graph[id].exit;
        (exit.taken == body ? exit.next : exit.taken) = shared;
        return;
    }
}

}  // namespace

void sink_stores(Graph& graph) {
    const Flow flow(graph);
    for (const BlockId id : flow.order()) {
        const ir::Exit exit = graph[id].exit;
        if (exit.kind != ExitKind::branch || graph.is_rigid(graph[id].bank)) continue;
        for (const auto& [body, join] : {std::pair(exit.taken, exit.next), std::pair(exit.next, exit.taken)}) {
            if (flow.sole_predecessor(body) && graph[body].exit.kind == ExitKind::jump && graph[body].exit.next == join)
                sink_into(graph, id, body);
        }
    }
}

}  // namespace woodgrain::compiler::opt
