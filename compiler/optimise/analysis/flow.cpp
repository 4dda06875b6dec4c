#include "compiler/optimise/analysis/flow.h"

#include <algorithm>
#include <numeric>

namespace woodgrain::compiler::opt {

Flow::Flow(const Graph& graph)
    : graph_(graph), rank_(graph.size(), -1), is_loop_header_(graph.size()), first_in_edge_(graph.size() + 1) {
    find_order();
    find_in_edges();
}

// Reverse postorder, with a stack of its own since a program may be one long chain.
void Flow::find_order() {
    struct Step {
        BlockId id;
        bool is_leaving;
    };
    std::vector<Step> steps;
    ByBlock<bool> is_seen(graph_.size());
    for (auto id = graph_.order().rbegin(); id != graph_.order().rend(); ++id) {
        if (graph_.is_root(*id)) steps.push_back({*id, false});
    }
    while (!steps.empty()) {
        const Step step = steps.back();
        steps.pop_back();
        if (step.is_leaving) order_.push_back(step.id);
        if (is_seen[step.id]) continue;
        is_seen[step.id] = true;
        steps.push_back({step.id, true});
        for_each_out_edge(graph_, step.id, [&](BlockId to, bool) {
            if (!is_seen[to]) steps.push_back({to, false});
        });
    }
    std::reverse(order_.begin(), order_.end());
    for (std::size_t i = 0; i < order_.size(); ++i) rank_[order_[i]] = static_cast<int>(i);
}

void Flow::find_in_edges() {
    for (const BlockId id : order_) {
        for_each_out_edge(graph_, id, [&](BlockId to, bool) { ++first_in_edge_[static_cast<std::size_t>(to)]; });
    }
    std::partial_sum(first_in_edge_.begin(), first_in_edge_.end(), first_in_edge_.begin());
    in_edges_.resize(first_in_edge_.back());
    for (const BlockId id : order_) {
        for_each_out_edge(graph_, id, [&](BlockId to, bool is_call) {
            in_edges_[--first_in_edge_[static_cast<std::size_t>(to)]] = {id, is_call};
            if (is_back_edge(id, to)) is_loop_header_[to] = true;
        });
    }
}

std::span<const Flow::Edge> Flow::in_edges(BlockId id) const {
    const auto index = static_cast<std::size_t>(id);
    return std::span(in_edges_).subspan(first_in_edge_[index], first_in_edge_[index + 1] - first_in_edge_[index]);
}

std::optional<BlockId> Flow::sole_predecessor(BlockId id) const {
    const auto ways = in_edges(id);
    if (ways.size() != 1 || ways.front().is_call || graph_.is_root(id)) return std::nullopt;
    return ways.front().from;
}

void Flow::spread(ByBlock<bool>& marks, Calls calls) const {
    std::vector<BlockId> pending;
    std::copy_if(order_.begin(), order_.end(), std::back_inserter(pending), [&](BlockId id) { return marks[id]; });
    while (!pending.empty()) {
        const BlockId id = pending.back();
        pending.pop_back();
        for_each_out_edge(graph_, id, [&](BlockId to, bool is_call) {
            if (marks[to] || (is_call && calls == Calls::passed_over)) return;
            marks[to] = true;
            pending.push_back(to);
        });
    }
}

ByBlock<bool> find_far_returns(const Graph& graph, const Flow& flow) {
    ByBlock<bool> is_far(graph.size());
    if (!graph.has_banks()) return is_far;
    for (const BlockId id : flow.order()) {
        const auto in_edges = flow.in_edges(id);
        const auto& ops = graph.ops(id);
        is_far[id] = graph.is_root(id) || graph[id].exit.written_as == ir::ReturnTo::other_bank ||
                     std::any_of(in_edges.begin(), in_edges.end(),
                                 [&](Flow::Edge way) { return !graph.is_near(way.from, id); }) ||
                     std::any_of(ops.begin(), ops.end(), [](const Op& op) { return op.drops_return; });
    }
    flow.spread(is_far, Flow::Calls::passed_over);
    if (graph.returns_tell_banks()) return is_far;
    // Then a routine returns in one way only, and so does every other that shares code with it.
    flow.solve(Flow::Direction::backward, [&](BlockId id, const auto& wake) {
        for (const Flow::Edge way : flow.in_edges(id)) {
            if (way.is_call || is_far[way.from] == is_far[id]) continue;
            is_far[way.from] = is_far[id] = true;
            for (const BlockId end : {way.from, id}) {
                wake(end);
                ir::for_each_successor(graph[end].exit, wake);
            }
        }
    });
    return is_far;
}

}  // namespace woodgrain::compiler::opt
