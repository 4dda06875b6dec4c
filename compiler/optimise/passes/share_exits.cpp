// `if a then return` needs no rts of its own, and a branch that is too far needs no jmp of its own, if another is
// in reach. The way that is taken then costs a cycle more, and the other a cycle less.
#include <algorithm>
#include <map>
#include <tuple>

#include "compiler/optimise/analysis/placement.h"
#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

class ExitSharer {
public:
    explicit ExitSharer(Graph& graph)
        : graph_(graph), flow_(graph), placement_(graph), returns_far_(find_far_returns(graph, flow_)) {}

    void share() {
        for (const BlockId id : graph_.order()) offer_own_exit(id);
        for (const BlockId id : graph_.order()) {
            if (graph_[id].exit.kind == ExitKind::branch && !graph_.is_rigid(graph_[id].bank)) find_host(id);
        }
        graph_.place_new_blocks();
        const Flow flow(graph_);
        std::erase_if(graph_.order(), [&](BlockId id) { return !flow.is_reached(id); });
    }

private:
    // Exits with the same destination can stand in for one another.
    using Destination = std::tuple<Bank, ExitKind, BlockId, bool, bool, ir::ReturnTo>;
    struct Host {
        BlockId block{};
        std::optional<BlockId> exit_block;  // made when it is first shared
    };

    Destination jump_to(BlockId from, BlockId target) const {
        return {graph_[from].bank, ExitKind::jump, target, false, false, ir::ReturnTo::any_bank};
    }

    Destination destination_of(BlockId id) const {
        const ir::Exit& exit = graph_[id].exit;
        if (exit.kind == ExitKind::jump) return jump_to(id, exit.next);
        return {graph_[id].bank, exit.kind, BlockId{}, returns_far_[id], exit.returns_value, exit.written_as};
    }

    bool transfers_control(BlockId id) const {
        const ir::Exit& exit = graph_[id].exit;
        if (exit.kind == ExitKind::jump) return !placement_.falls_into(id, exit.next);
        return exit.kind == ExitKind::leave || exit.kind == ExitKind::restart;
    }

    bool is_bare_exit(BlockId id) const {
        return graph_.ops(id).empty() && graph_[id].names.empty() && transfers_control(id);
    }

    void offer_own_exit(BlockId id) {
        if (transfers_control(id) && !is_bare_exit(id))
            hosts_[destination_of(id)].emplace(placement_.exit_address(id), Host{.block = id});
    }

    BlockId far_way_of(BlockId id) const {
        return placement_.falls_into(id, graph_[id].exit.taken) ? graph_[id].exit.next : graph_[id].exit.taken;
    }

    void redirect(BlockId id, BlockId from, BlockId to) {
        ir::Exit& exit = graph_[id].exit;
        (exit.taken == from ? exit.taken : exit.next) = to;
    }

    void find_host(BlockId id) {
        const BlockId distant = far_way_of(id);
        const BlockId adjacent = distant == graph_[id].exit.taken ? graph_[id].exit.next : graph_[id].exit.taken;
        if (is_bare_exit(adjacent) && flow_.sole_predecessor(adjacent) && placement_.falls_into(adjacent, distant)) {
            replace_bare_exit(id, adjacent);
        } else if (is_bare_exit(distant)) {
            replace_bare_exit(id, distant);
        } else if (!placement_.reaches(id, placement_.start(distant)) && !use_host(id, distant, jump_to(id, distant))) {
            hosts_[jump_to(id, distant)].emplace(placement_.exit_address(id), Host{.block = id});
        }
    }

    void replace_bare_exit(BlockId id, BlockId bare) {
        const Destination destination = destination_of(bare);
        if (!use_host(id, bare, destination)) hosts_[destination].emplace(placement_.start(bare), Host{bare, bare});
    }

    bool use_host(BlockId id, BlockId way, const Destination& destination) {
        std::map<int, Host>& hosts = hosts_[destination];
        auto host = hosts.lower_bound(placement_.exit_address(id));
        if (host == hosts.end() || !placement_.reaches(id, host->first)) {
            if (host == hosts.begin() || !placement_.reaches(id, (--host)->first)) return false;
        }
        const BlockId shared = exit_block_of(host->second);
        // It stands for the bare exit that it replaces, or else for the far half of the branch.
        if (shared != way)
            graph_.add_origin(graph_[shared].exit.source, graph_[is_bare_exit(way) ? way : id].exit.source);
        redirect(id, way, shared);
        return true;
    }

    BlockId exit_block_of(Host& host) {
        if (host.exit_block) return *host.exit_block;
        if (graph_[host.block].exit.kind != ExitKind::branch)
            return host.exit_block.emplace(graph_.split(host.block, graph_.ops(host.block).size()));
        const BlockId distant = far_way_of(host.block);
        const BlockId relay = graph_.add_after(host.block);
        graph_[relay].exit = {.kind = ExitKind::jump, .next = distant, .source = graph_[host.block].exit.source};
        redirect(host.block, distant, relay);
        return host.exit_block.emplace(relay);
    }

    Graph& graph_;
    Flow flow_;
    Placement placement_;
    ByBlock<bool> returns_far_;
    std::map<Destination, std::map<int, Host>> hosts_;  // by address
};

}  // namespace

void share_exits(Graph& graph) { ExitSharer(graph).share(); }

}  // namespace woodgrain::compiler::opt
