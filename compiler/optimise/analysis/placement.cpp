#include "compiler/optimise/analysis/placement.h"

#include <map>

namespace woodgrain::compiler::opt {

Placement::Placement(const Graph& graph)
    : graph_(graph), follower_(graph.size()), code_size_(graph.size()), start_(graph.size()) {
    constexpr int guess_for_assembly = 128;
    std::map<Bank, BlockId> last_in_bank;
    for (const BlockId id : graph.order()) {
        code_size_[id] = size_of(graph.ops(id)) + (graph.code(id).holds_assembly() ? guess_for_assembly : 0);
        const auto [last, is_first] = last_in_bank.try_emplace(graph[id].bank, id);
        if (!is_first) follower_[last->second] = id;
        last->second = id;
    }
    for (const bool is_measured : {false, true}) {
        ByBlock<int> starts(graph.size());
        for (const BlockId id : graph.order()) {
            if (const auto next = follower_[id])
                starts[*next] = starts[id] + code_size_[id] + exit_size(id, is_measured);
        }
        start_ = std::move(starts);
    }
}

bool Placement::runs_on(BlockId id) const {
    bool runs = graph_[id].exit.kind == ExitKind::none;
    ir::for_each_successor(graph_[id].exit, [&](BlockId next) { runs = runs || falls_into(id, next); });
    return runs;
}

bool Placement::is_in_reach(int distance) {
    constexpr int safe_reach = 122;
    return std::abs(distance) <= safe_reach;
}

int Placement::exit_size(BlockId id, bool is_measured) const {
    constexpr int jump = 3;
    constexpr int branch = 2;
    constexpr int table_code = 9;
    const ir::Exit& exit = graph_[id].exit;
    switch (exit.kind) {
        case ExitKind::none: return 0;
        case ExitKind::leave: return 1;
        case ExitKind::table: return table_code + 2 * static_cast<int>(exit.choices.size());
        case ExitKind::jump: return falls_into(id, exit.next) ? 0 : jump;
        case ExitKind::branch: {
            const BlockId target = falls_into(id, exit.taken) ? exit.next : exit.taken;
            const bool falls_through = falls_into(id, exit.taken) || falls_into(id, exit.next);
            return branch + (falls_through ? 0 : jump) + (is_measured && !reaches(id, start(target)) ? jump : 0);
        }
        default: return jump;
    }
}

}  // namespace woodgrain::compiler::opt
