#include <algorithm>
#include <tuple>

#include "compiler/optimise/analysis/cycle_budget.h"
#include "compiler/optimise/analysis/placement.h"
#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

std::size_t common_tail(const std::vector<Op>& one, const std::vector<Op>& other) {
    const auto ends =
        std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend(), [](const Op& a, const Op& b) {
            return a.does_the_same_as(b) && a.kind != Op::Kind::assembly && !a.drops_return && !b.drops_return;
        });
    return static_cast<std::size_t>(ends.first - one.rbegin());
}

class TailMerger {
public:
    explicit TailMerger(Graph& graph)
        : graph_(graph),
          flow_(graph),
          placement_(graph),
          budget_(graph, flow_),
          returns_far_(find_far_returns(graph, flow_)) {}

    void merge() {
        std::vector<std::pair<Ending, BlockId>> endings;
        for (const BlockId id : graph_.order()) {
            const ExitKind kind = graph_[id].exit.kind;
            const bool can_share = kind == ExitKind::jump || kind == ExitKind::branch || kind == ExitKind::leave;
            if (can_share && !graph_.ops(id).empty() && !graph_.is_rigid(graph_[id].bank))
                endings.emplace_back(ending_of(id), id);
        }
        std::stable_sort(endings.begin(), endings.end(),
                         [](const auto& a, const auto& b) { return a.first < b.first; });
        std::vector<BlockId> group;
        for (std::size_t i = 0; i < endings.size(); ++i) {
            group.push_back(endings[i].second);
            if (i + 1 < endings.size() && endings[i + 1].first == endings[i].first) continue;
            if (group.size() > 1) plan(group);
            group.clear();
        }
        carry_out();
    }

private:
    using Ending =
        std::tuple<BlockId, BlockId, ExitKind, Mnemonic, Mnemonic, std::int32_t, Bank, bool, bool, ir::ReturnTo>;
    struct Merge {
        BlockId host{};
        std::size_t length = 0;
        BlockId guest{};
    };

    Ending ending_of(BlockId id) const {
        const ir::Exit& exit = graph_[id].exit;
        const Op& last = graph_.ops(id).back();
        const bool is_far = exit.kind == ExitKind::leave && returns_far_[id];
        return {exit.next, exit.taken,      exit.kind, exit.condition,     last.mnemonic,
                last.key,  graph_[id].bank, is_far,    exit.returns_value, exit.written_as};
    }

    // Whether nothing is left of the guest, so that the one branch to it can go to the host instead, or the two
    // are that branch's ways and are left for choose_numbers().
    bool needs_no_jump(const Merge& merge) const {
        const auto from = flow_.sole_predecessor(merge.guest);
        if (!from || graph_[*from].exit.kind != ExitKind::branch) return false;
        const auto keeps_a_number = [&](BlockId id) {
            return graph_.ops(id).size() == merge.length + 1 && graph_.ops(id).front().is(Mnemonic::lda, Place::number);
        };
        if (flow_.sole_predecessor(merge.host) == from && keeps_a_number(merge.host) && keeps_a_number(merge.guest))
            return true;
        return merge.length == graph_.ops(merge.guest).size() &&
               placement_.reaches(*from, placement_.exit_address(merge.host) - size_of(graph_.ops(merge.guest)));
    }

    int added_cycles(const Merge& merge) const {
        constexpr int jump_cycles = 3;
        if (needs_no_jump(merge)) return 0;
        return graph_[merge.guest].exit.kind == ExitKind::jump && placement_.runs_on(merge.host) ? 0 : jump_cycles;
    }

    int saved_bytes(const Merge& merge) const {
        const ExitKind kind = graph_[merge.guest].exit.kind;
        const int exit_growth = needs_no_jump(merge)       ? 0
                                : kind == ExitKind::leave  ? 2
                                : kind == ExitKind::branch ? 1
                                                           : 0;
        return size_of(std::span(graph_.ops(merge.guest)).last(merge.length)) - exit_growth;
    }

    // A block that runs into its successor goes first, since its tail can be shared without an extra jump.
    void plan(std::vector<BlockId>& group) {
        constexpr std::size_t most_hosts = 16;
        std::stable_partition(group.begin(), group.end(), [&](BlockId id) { return placement_.runs_on(id); });
        std::vector<BlockId> hosts;
        for (const BlockId guest : group) {
            Merge best{.guest = guest};
            int most_saved = 0;
            for (const BlockId host : hosts) {
                const Merge merge{host, common_tail(graph_.ops(host), graph_.ops(guest)), guest};
                if (merge.length == 0 || saved_bytes(merge) <= most_saved ||
                    !budget_.can_spend(guest, added_cycles(merge)))
                    continue;
                best = merge;
                most_saved = saved_bytes(merge);
            }
            if (most_saved > 0) {
                budget_.spend(guest, added_cycles(best));
                merges_.push_back(best);
                continue;
            }
            if (hosts.size() == most_hosts) hosts.erase(hosts.begin() + 1);
            hosts.push_back(guest);
        }
    }

    // The longest tail of a host is split off first, and shorter ones from that.
    void carry_out() {
        std::stable_sort(merges_.begin(), merges_.end(), [](const Merge& a, const Merge& b) {
            return std::tie(a.host, b.length) < std::tie(b.host, a.length);
        });
        BlockId tail{};
        for (std::size_t i = 0; i < merges_.size(); ++i) {
            const Merge& merge = merges_[i];
            const bool is_new_host = i == 0 || merges_[i - 1].host != merge.host;
            if (is_new_host) tail = merge.host;
            if (is_new_host || graph_.ops(tail).size() > merge.length)
                tail = graph_.split(tail, graph_.ops(tail).size() - merge.length);
            share_tail(tail, merge.guest);
        }
    }

    void share_tail(BlockId tail, BlockId guest) {
        std::vector<Op>& shared = graph_.ops(tail);
        Code& code = graph_.code(guest);
        const std::size_t kept = code.ops.size() - shared.size();
        for (std::size_t i = 0; i < shared.size(); ++i) {
            shared[i].index = {};
            graph_.add_origin(shared[i].source, code.ops[kept + i].source);
        }
        graph_.add_origin(graph_[tail].exit.source, graph_[guest].exit.source);
        graph_.code(tail).stack_depth = std::max(graph_.code(tail).stack_depth, code.stack_depth);
        graph_.jump(guest, tail, code.ops[kept].source);
        code.ops.resize(kept);
    }

    Graph& graph_;
    Flow flow_;
    Placement placement_;
    CycleBudget budget_;
    ByBlock<bool> returns_far_;
    std::vector<Merge> merges_;
};

}  // namespace

void merge_tails(Graph& graph) { TailMerger(graph).merge(); }

}  // namespace woodgrain::compiler::opt
