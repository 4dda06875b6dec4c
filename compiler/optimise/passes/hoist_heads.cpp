#include <algorithm>

#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

bool can_go_before(const Op& op, const ir::Exit& branch) {
    return op.kind == Op::Kind::machine && !op.behaviour().is_pinned &&
           !overlap(op.behaviour().writes, flag_tested_by(branch.condition));
}

void hoist_common_start(Graph& graph, BlockId id) {
    const ir::Exit& exit = graph[id].exit;
    std::vector<Op>& one = graph.ops(exit.taken);
    std::vector<Op>& other = graph.ops(exit.next);
    const auto [end_of_one, end_of_other] =
        std::mismatch(one.begin(), one.end(), other.begin(), other.end(),
                      [&](const Op& a, const Op& b) { return a.does_the_same_as(b) && can_go_before(a, exit); });
    for (auto op = one.begin(), twin = other.begin(); op != end_of_one; ++op, ++twin) {
        op->index = {};
        graph.add_origin(op->source, twin->source);
        graph.ops(id).push_back(graph.hoisted(*op, id));
    }
    one.erase(one.begin(), end_of_one);
    other.erase(other.begin(), end_of_other);
}

}  // namespace

void hoist_heads(Graph& graph) {
    const Flow flow(graph);
    for (const BlockId id : flow.order()) {
        const ir::Exit& exit = graph[id].exit;
        if (exit.kind != ExitKind::branch || !flow.sole_predecessor(exit.taken) || !flow.sole_predecessor(exit.next))
            continue;
        hoist_common_start(graph, id);
    }
}

}  // namespace woodgrain::compiler::opt
