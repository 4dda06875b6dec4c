// What is known at the start of every block, found by following the program until nothing changes.
//
// It starts from hope: a store through an index is taken to reach only the cells that its index has been seen to
// allow. That is what keeps a loop's counter in X while the loop fills an array.
#pragma once

#include "compiler/optimise/analysis/knowledge.h"

namespace woodgrain::compiler::opt {

class KnownValues {
public:
    KnownValues(const Graph& graph, const Flow& flow, const ByBlock<Effects>& effects);

    Knowledge at_start(BlockId id) const { return states_[slot(id)].value_or(nothing()); }
    Knowledge nothing() const { return Knowledge(graph_.may_be_decimal()); }
    // Any op. Assembly may do anything, and a call whatever its callee can.
    void run(BlockId id, const Op& op, Knowledge& known) const;

    // Calls `visit(next, known)` for each way out of the block that can be taken, with the exit's own BlockId.
    template <typename AnyExit, typename Visit>
    void for_each_feasible_edge(BlockId id, AnyExit& exit, Knowledge& known, const Visit& visit) const {
        if (exit.kind == ExitKind::branch) {
            const std::optional<bool> takes = known.takes(exit.condition);
            if (takes.value_or(true)) {
                Knowledge if_taken = known;
                if_taken.learn_taken(exit.condition);
                visit(exit.taken, if_taken);
            }
            if (takes.value_or(false)) return;
            known.learn_taken(ir::opposite(exit.condition));
            return visit(exit.next, known);
        }
        if (exit.kind == ExitKind::table || (exit.kind == ExitKind::jump && !graph_.is_near(id, exit.next)))
            known.forget(Registers::all);
        ir::for_each_successor(exit, [&](auto& next) { visit(next, known); });
    }

private:
    std::size_t slot(BlockId id) const { return static_cast<std::size_t>(flow_.rank(id)); }
    template <typename Wake>
    void follow(BlockId id, const Wake& wake);
    template <typename Wake>
    void note_writes(BlockId id, Cells cells, const Wake& wake);
    bool arrive(BlockId from, BlockId to, const Knowledge& known);

    const Graph& graph_;
    const Flow& flow_;
    ByBlock<Storage> writes_;
    ByBlock<Cells> x_loads_;
    ByBlock<int> widenings_;
    std::vector<std::optional<Knowledge>> states_;
};

// What the linker's code for the call itself may change. Where a return address must be tagged with its bank, even
// a near call pushes it by way of A, which waits in the scratch byte.
inline Storage clobbered_by_call(const Graph& graph, BlockId from, BlockId callee) {
    const Storage tagging =
        graph.returns_tell_banks() ? Storage{} : Storage{Registers::zero_and_sign, Cells::all() - graph.variables()};
    return graph.is_near(from, callee) ? tagging : tagging | Storage{Registers::all, Cells()};
}

}  // namespace woodgrain::compiler::opt
