// Code generation loads X afresh for each indexed operand, so each load can be given to Y by itself.
#include <algorithm>

#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

// An ldx or tax, and the ops up to the last that uses it.
struct IndexUse {
    BlockId block{};
    std::size_t first = 0;
    std::size_t last = 0;
    int cell = 0;  // 0 for a value that was worked out
    bool fits_y = false;
    int extra_bytes = 0;  // the zero page has few instructions for Y
};

IndexUse examine(const Graph& graph, BlockId id, std::size_t first, const std::vector<Registers>& live_after) {
    const std::vector<Op>& ops = graph.ops(id);
    IndexUse use{
        .block = id, .first = first, .last = first, .cell = ops[first].place == Place::cell ? ops[first].key : 0};
    if (overlap(live_after[first], Registers::y) || ops[first].index_register() != Registers::none) return use;
    while (overlap(live_after[use.last], Registers::x)) {
        if (++use.last == ops.size() || ops[use.last].kind != Op::Kind::machine) return use;
        const Op& op = ops[use.last];
        const Behaviour does = op.behaviour();
        if (overlap(does.writes, Registers::x | Registers::y)) return use;
        if (!overlap(does.reads, Registers::x)) continue;
        const bool is_table = op.place == Place::rom || op.place == Place::array;
        if (!is_table || op.index_register() != Registers::x || !isa::find_opcode(op.mnemonic, Mode::absolute_y))
            return use;
        use.extra_bytes += op.mode == Mode::zero_page_x ? 1 : 0;
    }
    use.fits_y = true;
    return use;
}

// The cell that a block counts in as it goes round a loop, or 0.
int counter_of(const Graph& graph, const Flow& flow, BlockId id) {
    const std::vector<Op>& ops = graph.ops(id);
    bool goes_back = false;
    ir::for_each_successor(graph[id].exit, [&](BlockId next) {
        goes_back = goes_back || (flow.is_reached(next) && flow.is_back_edge(id, next));
    });
    return goes_back && !ops.empty() && ops.back().is(inc, Place::cell) ? ops.back().key : 0;
}

// The end of a loop counts as a use of its counter, which is wanted in X the next time round.
std::vector<IndexUse> list_uses(const Graph& graph, const Analysis& analysis) {
    std::vector<IndexUse> uses;
    std::vector<Registers> live_after;
    for (const BlockId id : graph.order()) {
        const std::vector<Op>& ops = graph.ops(id);
        const auto loads_x = [](const Op& op) { return op.is(ldx) || op.is(tax); };
        if (std::any_of(ops.begin(), ops.end(), loads_x)) analysis.liveness.list_live_registers(id, live_after);
        for (std::size_t i = 0; i < ops.size(); ++i) {
            if (loads_x(ops[i])) uses.push_back(examine(graph, id, i, live_after));
        }
        if (const int counter = counter_of(graph, analysis.flow, id); counter != 0)
            uses.push_back({.block = id, .first = ops.size() - 1, .cell = counter});
    }
    return uses;
}

void give_to_y(Graph& graph, const IndexUse& use) {
    std::vector<Op>& ops = graph.ops(use.block);
    ops[use.first].mnemonic = ops[use.first].is(tax) ? tay : ldy;
    for (std::size_t i = use.first + 1; i <= use.last; ++i) {
        if (ops[i].index_register() == Registers::x) ops[i].mode = Mode::absolute_y;
    }
}

// Between two uses of one index, a few uses of others go to Y if that costs less than loading X again.
void spare_x(Graph& graph, const std::vector<IndexUse>& uses) {
    constexpr std::size_t longest_interruption = 8;
    constexpr int bytes_of_load = 2;
    for (std::size_t kept = 0; kept < uses.size(); ++kept) {
        if (uses[kept].cell == 0) continue;
        std::size_t again = kept + 1;
        int extra_bytes = 0;
        for (; again < uses.size() && again - kept <= longest_interruption && uses[again].cell != uses[kept].cell &&
               uses[again].fits_y;
             ++again) {
            extra_bytes += uses[again].extra_bytes;
        }
        if (again == uses.size() || uses[again].cell != uses[kept].cell || extra_bytes > bytes_of_load) continue;
        if (uses[again].fits_y && uses[again].extra_bytes < extra_bytes) continue;
        while (kept + 1 < again) give_to_y(graph, uses[++kept]);
    }
}

// A counter that indexes arrays is set through X, so that the loop finds it there.
void start_counters_in_x(Graph& graph, const Analysis& analysis, const std::vector<IndexUse>& uses) {
    Cells indexes;
    for (const IndexUse& use : uses) {
        if (use.cell != 0 && graph.ops(use.block)[use.first].is(ldx)) indexes = indexes | Cells::only(use.cell);
    }
    for (const BlockId id : analysis.flow.order()) {
        std::vector<Op>& ops = graph.ops(id);
        const ir::Exit& exit = graph[id].exit;
        if (ops.size() < 2 || exit.kind != ExitKind::jump || !analysis.flow.is_loop_header(exit.next)) continue;
        Op& load = ops[ops.size() - 2];
        Op& store = ops.back();
        if (!load.is(lda, Place::number) || !store.is(sta, Place::cell) || !indexes.has(store.key)) continue;
        if (overlap(analysis.liveness.at_end(id).registers, Registers::a | Registers::x)) continue;
        load.mnemonic = ldx;
        store.mnemonic = stx;
    }
}

}  // namespace

void choose_registers(Graph& graph, const Analysis& analysis) {
    const std::vector<IndexUse> uses = list_uses(graph, analysis);
    spare_x(graph, uses);
    start_counters_in_x(graph, analysis, uses);
}

}  // namespace woodgrain::compiler::opt
