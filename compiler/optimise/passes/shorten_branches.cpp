// Blocks that run into one another form a chain, and chains can lie in any order. For each branch that does not
// reach, this tries the two chains side by side, and keeps the order in which the fewest bytes are lost.
#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "compiler/optimise/analysis/placement.h"
#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

class ChainSorter {
public:
    // `blocks` are those of one bank, in their order.
    ChainSorter(const Graph& graph, const Placement& placement, const std::vector<BlockId>& blocks)
        : graph_(graph), placement_(placement) {
        for (const BlockId id : blocks) add_block(id);
        for (const BlockId id : blocks) add_links(id);
        order_.resize(chains_.size());
        std::iota(order_.begin(), order_.end(), 0);
        starts_ = starts_in(order_);
        lost_ = bytes_lost(starts_);
    }

    void sort_into(std::vector<BlockId>& blocks) {
        for (const Link& link : links_) {
            if (!is_too_long(link, starts_)) continue;
            try_beside(link.from.chain, link.to.chain);
            try_beside(link.to.chain, link.from.chain);
        }
        for (const std::size_t chain : order_)
            blocks.insert(blocks.end(), chains_[chain].blocks.begin(), chains_[chain].blocks.end());
    }

private:
    using Order = std::vector<std::size_t>;
    struct Chain {
        std::vector<BlockId> blocks;
        int size = 0;
        bool is_fixed = false;
    };
    struct Position {
        std::size_t chain = 0;
        int offset = 0;
    };
    // A branch or jump from one chain to another.
    struct Link {
        Position from, to;
        int bytes_if_long = 0;
    };

    void add_block(BlockId id) {
        if (chains_.empty() || !placement_.runs_on(chains_.back().blocks.back())) chains_.emplace_back();
        Chain& chain = chains_.back();
        positions_[id] = {chains_.size() - 1, chain.size};
        chain.blocks.push_back(id);
        chain.size += placement_.end(id) - placement_.start(id);
        chain.is_fixed = chain.is_fixed || graph_.is_root(id);
    }

    // A short jump may become a branch, and a branch to a bare return will find one nearby.
    void add_links(BlockId id) {
        const ir::Exit& exit = graph_[id].exit;
        if (exit.kind == ExitKind::table) return;
        const Position from{positions_[id].chain,
                            positions_[id].offset + placement_.exit_address(id) - placement_.start(id)};
        ir::for_each_successor(exit, [&](BlockId next) {
            const auto to = positions_.find(next);
            if (to == positions_.end() || to->second.chain == from.chain) return;
            if (graph_.ops(next).empty() && graph_[next].exit.kind == ExitKind::leave) return;
            links_.push_back({from, to->second, exit.kind == ExitKind::branch ? 3 : 1});
        });
    }

    std::vector<int> starts_in(const Order& order) const {
        std::vector<int> starts(order.size());
        int address = 0;
        for (const std::size_t chain : order) starts[chain] = std::exchange(address, address + chains_[chain].size);
        return starts;
    }

    static bool is_too_long(const Link& link, const std::vector<int>& starts) {
        return !Placement::is_in_reach(starts[link.to.chain] + link.to.offset - starts[link.from.chain] -
                                       link.from.offset);
    }

    int bytes_lost(const std::vector<int>& starts) const {
        int lost = 0;
        for (const Link& link : links_) lost += is_too_long(link, starts) ? link.bytes_if_long : 0;
        return lost;
    }

    // The first chain stays first.
    void try_beside(std::size_t anchor, std::size_t moved) {
        if (chains_[moved].is_fixed || moved == 0) return;
        for (const int side : {1, 0}) {
            if (anchor == 0 && side == 0) continue;
            Order order = order_;
            std::erase(order, moved);
            order.insert(std::find(order.begin(), order.end(), anchor) + side, moved);
            std::vector<int> starts = starts_in(order);
            const int lost = bytes_lost(starts);
            if (lost >= lost_) continue;
            order_ = std::move(order);
            starts_ = std::move(starts);
            lost_ = lost;
        }
    }

    const Graph& graph_;
    const Placement& placement_;
    std::vector<Chain> chains_;
    std::map<BlockId, Position> positions_;
    std::vector<Link> links_;
    Order order_;
    std::vector<int> starts_;  // of each chain, in that order
    int lost_ = 0;
};

}  // namespace

void shorten_branches(Graph& graph) {
    constexpr int most_bytes = 0x1400;  // a bank that is far too full is not worth the work
    const Placement placement(graph);
    std::map<Bank, std::vector<BlockId>> banks;
    for (const BlockId id : graph.order()) banks[graph[id].bank].push_back(id);
    graph.order().clear();
    for (const auto& [bank, blocks] : banks) {
        if (graph.is_rigid(bank) || placement.end(blocks.back()) > most_bytes) {
            graph.order().insert(graph.order().end(), blocks.begin(), blocks.end());
        } else {
            ChainSorter(graph, placement, blocks).sort_into(graph.order());
        }
    }
}

}  // namespace woodgrain::compiler::opt
