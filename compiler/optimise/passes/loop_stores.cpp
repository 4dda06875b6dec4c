#include <algorithm>
#include <optional>

#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

// `ldx #n : sta v,x : dex : bpl` is seven bytes, and four stores are eight.
constexpr std::size_t fewest_looped_stores = 4;

bool stores_cell(const Op& op) { return op.place == Place::cell && (op.is(Mnemonic::sta) || op.is(Mnemonic::sty)); }

// The longest run of neighbouring bytes among stores that are sorted by address.
std::span<Op> longest_neighbours(std::span<Op> stores) {
    std::span<Op> longest;
    for (std::size_t first = 0, end = 1; end <= stores.size(); ++end) {
        if (end < stores.size() && stores[end].key == stores[end - 1].key + 1) continue;
        if (end - first > longest.size()) longest = stores.subspan(first, end - first);
        first = end;
    }
    return longest;
}

// Takes the longest run out of the stores from `first` up to `end`, which are all of one register, and loops after
// the rest. Gives how many it took.
std::size_t loop_longest(Graph& graph, BlockId id, std::size_t first, std::size_t end) {
    const std::span<const Op> written = std::span(graph.ops(id)).subspan(first, end - first);
    std::vector<Op> stores(written.begin(), written.end());
    std::ranges::stable_sort(stores, {}, &Op::key);
    const std::span<Op> run = longest_neighbours(stores);
    if (run.size() < fewest_looped_stores) return 0;
    Op store = run.front().with_index(Mode::zero_page_x);
    for (const Op& other : run.subspan(1)) graph.add_origin(store.source, other.source);

    const BlockId rest = graph.split(id, end);
    const BlockId loop = graph.add_after(id);
    std::vector<Op>& ops = graph.ops(id);
    const auto is_in_run = [&](const Op& op) { return op.key >= run.front().key && op.key <= run.back().key; };
    ops.erase(std::remove_if(ops.begin() + static_cast<std::ptrdiff_t>(first), ops.end(), is_in_run), ops.end());
    const std::size_t taken = end - ops.size();
    ops.push_back(store.with_number(Mnemonic::ldx, static_cast<int>(run.size()) - 1));
    graph.jump(id, loop, store.source);
    graph.ops(loop) = {store, store.implied(Mnemonic::dex)};
    graph[loop].exit = {
        .kind = ExitKind::branch, .next = rest, .taken = loop, .condition = Mnemonic::bpl, .source = store.source};
    return taken;
}

}  // namespace

void loop_stores(Graph& graph, const Analysis& analysis) {
    // Liveness can't be asked once blocks have been added.
    ByBlock<std::vector<Registers>> live_after(graph.size());
    std::vector<BlockId> blocks = analysis.flow.order();
    std::erase_if(blocks, [&](BlockId id) { return !graph.code(id).may_slow || graph.is_rigid(graph[id].bank); });
    for (const BlockId id : blocks) analysis.liveness.list_live_registers(id, live_after[id]);
    for (const BlockId id : blocks) {
        // From the end, as each loop splits the block.
        for (std::size_t end = graph.ops(id).size(); end > 0;) {
            const std::vector<Op>& ops = graph.ops(id);
            std::size_t first = end;
            while (first > 0 && stores_cell(ops[first - 1]) && ops[first - 1].is(ops[end - 1].mnemonic)) --first;
            const bool has_index = !overlap(live_after[id][end - 1], Registers::x | Registers::zero_and_sign);
            const std::size_t taken = has_index ? loop_longest(graph, id, first, end) : 0;
            end = taken > 0 ? end - taken : std::min(first, end - 1);
        }
    }
}

}  // namespace woodgrain::compiler::opt
