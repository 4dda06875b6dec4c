// Which blocks lead to which. A call counts as a way into its callee, and the caller then goes on.
#pragma once

#include <functional>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "compiler/optimise/graph.h"

namespace woodgrain::compiler::opt {

class Flow {
public:
    struct Edge {
        BlockId from{};
        bool is_call = false;
    };

    explicit Flow(const Graph& graph);

    // The program's reachable blocks, each after all that lead to it, but for the edges that close loops.
    const std::vector<BlockId>& order() const { return order_; }
    bool is_reached(BlockId id) const { return rank_[id] >= 0; }
    int rank(BlockId id) const { return rank_[id]; }
    bool is_back_edge(BlockId from, BlockId to) const { return rank_[to] <= rank_[from]; }
    bool is_loop_header(BlockId id) const { return is_loop_header_[id]; }
    std::span<const Edge> in_edges(BlockId id) const;
    // The block whose exit is the only way there.
    std::optional<BlockId> sole_predecessor(BlockId id) const;

    // Marks every block that a marked one leads to, through calls as well or not.
    enum class Calls { followed, passed_over };
    void spread(ByBlock<bool>& marks, Calls calls) const;

    // Solves a data-flow problem: visits each block, and again whenever `visit(block, wake)` wakes it. The visits
    // come in sweeps over the order, and a sweep costs only as much as the blocks that are awake.
    enum class Direction { forward, backward };
    template <typename Visit>
    void solve(Direction direction, const Visit& visit) const {
        const auto turn = [&](std::size_t i) { return direction == Direction::forward ? i : order_.size() - 1 - i; };
        using Step = std::pair<std::size_t, std::size_t>;  // a sweep, and a turn within it
        std::priority_queue<Step, std::vector<Step>, std::greater<>> worklist;
        ByBlock<bool> is_awake(graph_.size(), true);
        const auto take = [&](Step now) {
            const BlockId id = order_[turn(now.second)];
            is_awake[id] = false;
            visit(id, [&](BlockId woken) {
                if (std::exchange(is_awake[woken], true)) return;
                const std::size_t its_turn = turn(static_cast<std::size_t>(rank_[woken]));
                worklist.emplace(now.first + (its_turn > now.second ? 0 : 1), its_turn);
            });
        };
        for (std::size_t i = 0; i < order_.size(); ++i) take({0, i});
        while (!worklist.empty()) {
            const Step next = worklist.top();
            worklist.pop();
            take(next);
        }
    }

private:
    void find_order();
    void find_in_edges();

    const Graph& graph_;
    std::vector<BlockId> order_;
    ByBlock<int> rank_;
    ByBlock<bool> is_loop_header_;
    std::vector<std::size_t> first_in_edge_;
    std::vector<Edge> in_edges_;
};

// Calls `visit(block, is_call)` for each callee and successor whose code is the program's.
template <typename Visit>
void for_each_out_edge(const Graph& graph, BlockId id, const Visit& visit) {
    const auto offer = [&](BlockId to, bool is_call) {
        if (graph[to].home == ir::Block::Home::program) visit(to, is_call);
    };
    for (const Op& op : graph.ops(id)) {
        if (op.is_call()) offer(op.callee(), true);
    }
    ir::for_each_successor(graph[id].exit, [&](BlockId next) { offer(next, false); });
}

// Whether a return in the block may be made by switching banks, which keeps neither X, Y nor the flags.
ByBlock<bool> find_far_returns(const Graph& graph, const Flow& flow);

}  // namespace woodgrain::compiler::opt
