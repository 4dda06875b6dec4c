#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

// lda a : cmp b, then sbc b on one way and lda b : sec : sbc a on the other.
bool is_distance(const std::vector<Op>& test, const std::vector<Op>& no_borrow, const std::vector<Op>& borrow) {
    if (test.size() < 2 || no_borrow.size() != 1 || borrow.size() != 3) return false;
    const Op& a = test[test.size() - 2];
    const Op& b = test.back();
    if (!a.is(lda) || !b.is(cmp) || !a.only_writes_registers() || !b.only_writes_registers()) return false;
    return no_borrow[0].does_the_same_as(b.as(sbc)) && borrow[0].does_the_same_as(b.as(lda)) && borrow[1].is(sec) &&
           borrow[2].does_the_same_as(a.as(sbc));
}

}  // namespace

void fold_distances(Graph& graph, const Analysis& analysis) {
    if (graph.may_be_decimal()) return;
    for (const BlockId id : analysis.flow.order()) {
        const ir::Exit& exit = graph[id].exit;
        if (exit.kind != ExitKind::branch || flag_tested_by(exit.condition) != Registers::carry) continue;
        const BlockId no_borrow = exit.condition == bcs ? exit.taken : exit.next;
        const BlockId borrow = exit.condition == bcs ? exit.next : exit.taken;
        const auto can_change = [&](BlockId way) {
            return analysis.flow.sole_predecessor(way) &&
                   !overlap(analysis.liveness.at_end(way).registers, Registers::carry | Registers::overflow);
        };
        if (!is_distance(graph.ops(id), graph.ops(no_borrow), graph.ops(borrow)) || !can_change(no_borrow) ||
            !can_change(borrow))
            continue;
        const Op b = graph.ops(id).back();
        graph.ops(id).back() = b.implied(sec);
        graph.ops(id).push_back(b.as(sbc));
        graph.ops(no_borrow).clear();
        graph.ops(borrow) = {b.with_number(eor, 0xFF), b.with_number(adc, 1)};
    }
}

}  // namespace woodgrain::compiler::opt
