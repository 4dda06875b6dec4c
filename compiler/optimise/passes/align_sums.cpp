#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

// What a block adds to a variable, if that is all it does.
std::optional<int> amount_added(const std::vector<Op>& ops) {
    if (ops.size() != 3 || !ops[0].is(lda) || !ops[0].only_writes_registers()) return std::nullopt;
    if (ops[1].is(clc) && ops[2].is(adc, Place::number)) return ops[2].key;
    return ops[1].is(sec) && ops[2].is(sbc, Place::number) ? std::optional(-ops[2].key) : std::nullopt;
}

}  // namespace

void align_sums(Graph& graph, const Analysis& analysis) {
    // The compiler's own `sed` comes after the load, so only assembly can make these sums decimal.
    if (graph.may_be_decimal()) return;
    for (const BlockId id : analysis.flow.order()) {
        const ir::Exit& exit = graph[id].exit;
        if (exit.kind != ExitKind::branch) continue;
        const auto adds_and_joins = [&](BlockId way) {
            const ir::Exit& join = graph[way].exit;
            return amount_added(graph.ops(way)) && join.kind == ExitKind::jump &&
                   join.next == graph[exit.next].exit.next &&
                   !overlap(analysis.liveness.at_end(way).registers, Registers::carry | Registers::overflow);
        };
        if (!adds_and_joins(exit.taken) || !adds_and_joins(exit.next) ||
            !graph.ops(exit.taken)[0].does_the_same_as(graph.ops(exit.next)[0]))
            continue;
        for (const BlockId way : {exit.taken, exit.next}) {
            std::vector<Op>& ops = graph.ops(way);
            if (const auto amount = amount_added(ops))
                ops = {ops[2].with_number(lda, *amount), ops[1].implied(clc), ops[0].as(adc)};
        }
    }
}

}  // namespace woodgrain::compiler::opt
