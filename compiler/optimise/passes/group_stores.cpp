#include <algorithm>

#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

constexpr std::size_t farthest_move = 64;

// Where the assignment at `i` can go, so as to follow one of the same value.
std::optional<std::size_t> earlier_twin(const std::vector<Op>& ops, std::size_t i) {
    const Op& store = ops[i + 1];
    for (std::size_t at = i; at >= 2 && i - at < farthest_move && assigns_constant(std::span(ops).subspan(at - 2));
         at -= 2) {
        if (ops[at - 2].does_the_same_as(ops[i])) return at;
        const Op& passed = ops[at - 1];
        if (passed.key == store.key || (passed.place == Place::hardware && store.place == Place::hardware)) break;
    }
    return std::nullopt;
}

}  // namespace

void group_stores(Graph& graph, const Analysis& analysis) {
    std::vector<Registers> live_after;
    for (const BlockId id : analysis.flow.order()) {
        std::vector<Op>& ops = graph.ops(id);
        analysis.liveness.list_live_registers(id, live_after);
        for (std::size_t i = 0; i < ops.size(); ++i) {
            if (!assigns_constant(std::span(ops).subspan(i)) ||
                overlap(live_after[i + 1], Registers::a | Registers::zero_and_sign))
                continue;
            const auto position = [&](std::size_t index) { return ops.begin() + static_cast<std::ptrdiff_t>(index); };
            if (const auto twin = earlier_twin(ops, i)) std::rotate(position(*twin), position(i), position(i + 2));
        }
    }
}

}  // namespace woodgrain::compiler::opt
