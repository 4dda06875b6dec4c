// Blocks that run into one another form a chain. The author's order is the start, as it keeps most branches short;
// then whole chains move behind the jumps and branches that lead to them.
#include <algorithm>

#include "compiler/optimise/analysis/placement.h"
#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

class Chains {
public:
    explicit Chains(Graph& graph)
        : graph_(graph),
          flow_(graph),
          placement_(graph),
          after_(graph.size()),
          before_(graph.size()),
          leader_(graph.size()),
          is_fixed_(graph.size()) {
        for (const BlockId id : graph.order()) {
            leader_[id] = id;
            is_fixed_[id] = graph.is_root(id) || graph.is_rigid(graph[id].bank);
        }
    }

    void arrange() {
        for (const BlockId id : graph_.order()) keep_neighbours(id);
        for (const BlockId id : graph_.order()) fill_branch(id);
        for (const BlockId id : graph_.order()) follow_exit(id);
        std::vector<BlockId> order;
        for (const BlockId head : graph_.order()) {
            if (before_[head]) continue;
            for (std::optional<BlockId> id = head; id; id = after_[*id]) order.push_back(*id);
        }
        graph_.order() = std::move(order);
    }

private:
    BlockId chain_of(BlockId id) {
        while (leader_[id] != id) id = leader_[id] = leader_[leader_[id]];
        return id;
    }

    void link(BlockId from, BlockId to) {
        after_[from] = to;
        before_[to] = from;
        const BlockId joined = chain_of(from);
        is_fixed_[joined] = is_fixed_[joined] || is_fixed_[chain_of(to)];
        leader_[chain_of(to)] = joined;
    }

    bool can_move_behind(BlockId from, BlockId head) {
        return graph_.is_near(from, head) && !before_[head] && chain_of(from) != chain_of(head) &&
               !is_fixed_[chain_of(head)];
    }

    void keep_neighbours(BlockId id) {
        if (graph_[id].exit.kind == ExitKind::table) return;
        ir::for_each_successor(graph_[id].exit, [&](BlockId next) {
            if (placement_.falls_into(id, next)) link(id, next);
        });
    }

    // Moves a short chain that only one branch leads to right behind it, if that saves a jump.
    void fill_branch(BlockId id) {
        constexpr int longest_filling = 100;
        const ir::Exit& exit = graph_[id].exit;
        const std::optional<BlockId> follower = after_[id];
        if (exit.kind != ExitKind::branch || !follower) return;
        const BlockId head = *follower == exit.next ? exit.taken : exit.next;
        if (!can_move_behind(id, head) || !flow_.sole_predecessor(head)) return;
        BlockId tail = head;
        int size = size_of(graph_.ops(head));
        for (auto next = after_[tail]; next && size <= longest_filling; next = after_[tail]) {
            tail = *next;
            size += size_of(graph_.ops(tail)) + 2;
        }
        const bool comes_back = graph_[tail].exit.kind == ExitKind::jump && graph_[tail].exit.next == *follower;
        if (size > longest_filling || (!comes_back && placement_.reaches(id, placement_.start(head)))) return;
        link(id, head);
        link(tail, *follower);
    }

    void follow_exit(BlockId id) {
        if (graph_[id].exit.kind == ExitKind::table) return;
        ir::for_each_successor(graph_[id].exit, [&](BlockId next) {
            if (!after_[id] && can_move_behind(id, next)) link(id, next);
        });
    }

    Graph& graph_;
    Flow flow_;
    Placement placement_;
    ByBlock<std::optional<BlockId>> after_;
    ByBlock<std::optional<BlockId>> before_;
    ByBlock<BlockId> leader_;
    ByBlock<bool> is_fixed_;  // by leader
};

}  // namespace

void lay_out(Graph& graph) { Chains(graph).arrange(); }

}  // namespace woodgrain::compiler::opt
