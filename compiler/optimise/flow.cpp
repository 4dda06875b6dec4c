#include "compiler/optimise/flow.h"

#include <algorithm>
#include <numeric>

namespace woodgrain::compiler::opt {

Flow::Flow(const Graph& graph)
    : graph_(graph), rank_(graph.size(), -1), starts_loop_(graph.size()), first_arrival_(graph.size() + 1) {
    find_order();
    find_arrivals();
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
        for_each_way_on(graph_, step.id, [&](BlockId to, bool) {
            if (!is_seen[to]) steps.push_back({to, false});
        });
    }
    std::reverse(order_.begin(), order_.end());
    for (std::size_t i = 0; i < order_.size(); ++i) rank_[order_[i]] = static_cast<int>(i);
}

void Flow::find_arrivals() {
    for (const BlockId id : order_) {
        for_each_way_on(graph_, id, [&](BlockId to, bool) { ++first_arrival_[static_cast<std::size_t>(to)]; });
    }
    std::partial_sum(first_arrival_.begin(), first_arrival_.end(), first_arrival_.begin());
    arrivals_.resize(first_arrival_.back());
    for (const BlockId id : order_) {
        for_each_way_on(graph_, id, [&](BlockId to, bool is_call) {
            arrivals_[--first_arrival_[static_cast<std::size_t>(to)]] = {id, is_call};
            if (goes_back(id, to)) starts_loop_[to] = true;
        });
    }
}

std::span<const Flow::Arrival> Flow::arrivals(BlockId id) const {
    const auto index = static_cast<std::size_t>(id);
    return std::span(arrivals_).subspan(first_arrival_[index], first_arrival_[index + 1] - first_arrival_[index]);
}

std::optional<BlockId> Flow::only_way_to(BlockId id) const {
    const auto ways = arrivals(id);
    if (ways.size() != 1 || ways.front().is_call || graph_.is_root(id)) return std::nullopt;
    return ways.front().from;
}

void Flow::spread(ByBlock<bool>& marks, Calls calls) const {
    std::vector<BlockId> pending;
    std::copy_if(order_.begin(), order_.end(), std::back_inserter(pending), [&](BlockId id) { return marks[id]; });
    while (!pending.empty()) {
        const BlockId id = pending.back();
        pending.pop_back();
        for_each_way_on(graph_, id, [&](BlockId to, bool is_call) {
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
        const auto arrivals = flow.arrivals(id);
        const auto& ops = graph.ops(id);
        is_far[id] = graph.is_root(id) || graph[id].exit.written_as == ast::ReturnTo::other_bank ||
                     std::any_of(arrivals.begin(), arrivals.end(),
                                 [&](Flow::Arrival way) { return !graph.is_near(way.from, id); }) ||
                     std::any_of(ops.begin(), ops.end(), [](const Op& op) { return op.drops_return; });
    }
    flow.spread(is_far, Flow::Calls::passed_over);
    if (graph.returns_tell_banks()) return is_far;
    // Then a routine returns in one way only, and so does every other that shares code with it.
    flow.settle(Flow::Direction::backward, [&](BlockId id, const auto& wake) {
        for (const Flow::Arrival way : flow.arrivals(id)) {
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
