#include "compiler/optimise/analysis/cycle_budget.h"

#include <algorithm>
#include <limits>

namespace woodgrain::compiler::opt {

CycleBudget::CycleBudget(Graph& graph, const Flow& flow) : graph_(graph), flow_(flow), is_timed_(graph.size()) {
    for (const BlockId id : flow.order()) {
        const std::vector<Op>& ops = graph.ops(id);

        const bool may_draw =
            std::any_of(ops.begin(), ops.end(), [](const Op& op) { return op.kind != Op::Kind::machine; });
        is_timed_[id] = flow.is_loop_header(id) || may_draw || (graph.is_root(id) && !graph.is_start(id));
    }
    flow.spread(is_timed_, Flow::Calls::followed);
}

template <typename Visit>
void CycleBudget::for_each_payer(BlockId id, const Visit& visit) const {
    constexpr int most_payers = 6;
    std::optional<BlockId> payer = id;
    for (int i = 0; i < most_payers && payer; ++i) {
        visit(graph_.code(*payer).spare_cycles);
        payer = flow_.sole_predecessor(*payer);
    }
}

int CycleBudget::available(BlockId id) const {
    if (!is_timed_[id] || (graph_.code(id).may_slow && !graph_.is_delay(id))) return std::numeric_limits<int>::max();
    int saved = 0;
    for_each_payer(id, [&](int spare) { saved += spare; });
    return saved;
}

void CycleBudget::spend(BlockId id, int cycles) {
    for_each_payer(id, [&](int& spare) {
        const int paid = std::clamp(spare, 0, cycles);
        spare -= paid;
        cycles -= paid;
    });
}

}  // namespace woodgrain::compiler::opt
