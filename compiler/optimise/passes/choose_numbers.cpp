#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

// Whether each leaves no trace of the other: two loads of one register, or setting and clearing the same bits.
bool undo_each_other(const Op& one, const Op& other) {
    if (loaded_register(one) != Registers::none) return one.mnemonic == other.mnemonic;
    const auto sets_and_clears = [](const Op& set, const Op& clear) {
        return set.is(ora, Place::number) && clear.is(and_, Place::number);
    };
    return (sets_and_clears(one, other) || sets_and_clears(other, one)) && (one.key ^ other.key) == 0xFF;
}

bool ways_differ_in_a_number(const Graph& graph, const Flow& flow, const ir::Exit& exit) {
    const auto is_one_op = [&](BlockId way) {
        const std::vector<Op>& ops = graph.ops(way);
        return flow.sole_predecessor(way) && ops.size() == 1 && ops[0].mode == Mode::immediate &&
               graph[way].exit.kind == ExitKind::jump;
    };
    return exit.kind == ExitKind::branch && is_one_op(exit.taken) && is_one_op(exit.next) &&
           graph[exit.taken].exit.next == graph[exit.next].exit.next &&
           undo_each_other(graph.ops(exit.taken)[0], graph.ops(exit.next)[0]);
}

// One load goes ahead of the branch, or of the `bit` that decides it.
bool load_one_first(Graph& graph, BlockId id, Registers needed_afterwards) {
    const ir::Exit& exit = graph[id].exit;
    std::vector<Op>& ops = graph.ops(id);
    const bool tests_load_flags = flag_tested_by(exit.condition) == Registers::zero_and_sign;
    if (tests_load_flags &&
        (ops.empty() || !ops.back().is(bit) || overlap(needed_afterwards, Registers::zero_and_sign)))
        return false;
    ops.insert(ops.end() - (tests_load_flags ? 1 : 0), graph.hoisted(graph.ops(exit.next).front(), id));
    graph.ops(exit.next).clear();
    return true;
}

// The way on which A is 0 makes its number with an eor, and the other way runs through that too.
void build_on_zero(Graph& graph, BlockId id, Registers needed_afterwards) {
    const ir::Exit& exit = graph[id].exit;
    if (graph.ops(id).empty() || (exit.condition != beq && exit.condition != bne)) return;
    const BlockId zero_way = exit.condition == beq ? exit.taken : exit.next;
    const BlockId other_way = exit.condition == beq ? exit.next : exit.taken;
    Op& if_zero = graph.ops(zero_way).front();
    Op& otherwise = graph.ops(other_way).front();
    if (!if_zero.is(lda, Place::number) || !otherwise.is(lda, Place::number)) return;
    Op& test = graph.ops(id).back();
    if (test.is(cmp) && !overlap(needed_afterwards, Registers::carry)) test.mnemonic = eor;
    if (!test.is(lda) && !test.is(and_) && !test.is(eor) && !test.is(txa) && !test.is(tya)) return;
    otherwise = otherwise.with_number(lda, otherwise.key ^ if_zero.key);
    if_zero.mnemonic = eor;
    graph.add_origin(if_zero.source, otherwise.source);
    graph.add_origin(graph[zero_way].exit.source, graph[other_way].exit.source);
    graph.jump(other_way, zero_way, otherwise.source);
    graph.move_after(id, {zero_way});
    graph.move_after(id, {other_way});
}

}  // namespace

void choose_numbers(Graph& graph, const Analysis& analysis) {
    for (const BlockId id : analysis.flow.order()) {
        const ir::Exit& exit = graph[id].exit;
        if (graph.is_rigid(graph[id].bank) || !ways_differ_in_a_number(graph, analysis.flow, exit)) continue;
        const Registers needed_afterwards = analysis.liveness.at_end(exit.next).registers;
        if (!load_one_first(graph, id, needed_afterwards)) build_on_zero(graph, id, needed_afterwards);
    }
}

}  // namespace woodgrain::compiler::opt
