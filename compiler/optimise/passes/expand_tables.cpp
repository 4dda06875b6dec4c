#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

// With more, the last would be slower to reach than through the table.
constexpr std::size_t most_compared_choices = 6;

// Ends the block with a branch, and gives the block for when it is not taken.
BlockId branch_off(Graph& graph, BlockId id, Mnemonic condition, BlockId taken) {
    const BlockId next = graph.split(id, graph.ops(id).size());
    graph[id].exit = {.kind = ExitKind::branch,
                      .next = next,
                      .taken = taken,
                      .condition = condition,
                      .source = graph[id].exit.source};
    return next;
}

// The choice need not be in X now, which may have a better use.
Registers move_choice_to_a(std::vector<Op>& ops) {
    if (ops.empty() || (!ops.back().is(ldx, Place::cell) && !ops.back().is(tax))) return Registers::x;
    if (ops.back().is(tax)) {
        ops.pop_back();
    } else {
        ops.back().mnemonic = lda;
    }
    return Registers::a;
}

// One comparison serves two choices: after cmp #2, a clear carry means 1, as 0 has gone already, and Z means 2.
void expand(Graph& graph, BlockId id, bool is_x_needed) {
    const std::vector<BlockId> choices = graph[id].exit.choices;
    const Op origin{.source = graph[id].exit.source};
    const Mnemonic compare = mnemonics_for(is_x_needed ? Registers::x : move_choice_to_a(graph.ops(id))).compare;
    for (std::size_t i = 0; i + 1 < choices.size(); ++i) {
        const bool is_odd = i % 2 == 1;
        if (is_odd || i == 0)
            graph.ops(id).push_back(origin.with_number(compare, is_odd ? static_cast<int>(i) + 1 : 0));
        id = branch_off(graph, id, is_odd ? bcc : beq, choices[i]);
    }
    graph.jump(id, choices.back());
}

}  // namespace

void expand_tables(Graph& graph, const Analysis& analysis) {
    for (const BlockId id : analysis.flow.order()) {
        const ir::Exit& exit = graph[id].exit;
        if (exit.kind != ExitKind::table || exit.choices.empty() || exit.choices.size() > most_compared_choices ||
            graph.is_rigid(graph[id].bank))
            continue;
        Registers needed = Registers::none;
        for (const BlockId choice : exit.choices) needed |= analysis.liveness.at_start(choice).registers;
        expand(graph, id, overlap(needed, Registers::x));
    }
}

}  // namespace woodgrain::compiler::opt
