#include <map>
#include <tuple>

#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

// Where a block goes, and the addresses of its last stores.
using StoreEnding = std::tuple<Bank, ExitKind, BlockId, std::vector<std::int32_t>>;

// The ending of a block whose last ops are `count` assignments of numbers, if it has the registers to load them first.
std::optional<StoreEnding> store_ending(const Graph& graph, const Liveness& liveness, BlockId id, std::size_t count) {
    const ir::Exit& exit = graph[id].exit;
    const std::vector<Op>& ops = graph.ops(id);
    if ((exit.kind != ExitKind::jump && exit.kind != ExitKind::leave) || ops.size() < 2 * count) return std::nullopt;
    std::vector<std::int32_t> addresses;
    for (std::size_t i = ops.size() - 2 * count; i < ops.size(); i += 2) {
        if (!assigns_constant(std::span(ops).subspan(i)) || ops[i + 1].index_register() != Registers::none)
            return std::nullopt;
        addresses.push_back(ops[i + 1].key);
    }
    if (overlap(liveness.at_end(id).registers, count == 2 ? Registers::x : Registers::x | Registers::y))
        return std::nullopt;
    return StoreEnding{graph[id].bank, exit.kind, exit.next, std::move(addresses)};
}

// A takes the last number, so that it and the flags end up as they did.
void load_before_storing(std::vector<Op>& ops, std::size_t count) {
    const std::span<Op> tail = std::span(ops).last(2 * count);
    const std::vector<Op> pairs(tail.begin(), tail.end());
    for (std::size_t i = 0; i < count; ++i) {
        const RegisterMnemonics uses = mnemonics_for(each_register[count - 1 - i]);
        tail[i] = pairs[2 * i].as(uses.load);
        tail[count + i] = pairs[2 * i + 1].as(uses.store);
    }
}

}  // namespace

void gather_stores(Graph& graph, const Analysis& analysis) {
    for (const std::size_t count : {std::size_t{3}, std::size_t{2}}) {
        std::map<StoreEnding, std::vector<BlockId>> alike;
        for (const BlockId id : analysis.flow.order()) {
            if (const auto ending = store_ending(graph, analysis.liveness, id, count)) alike[*ending].push_back(id);
        }
        for (const auto& [ending, blocks] : alike) {
            if (blocks.size() < 2) continue;
            for (const BlockId id : blocks) load_before_storing(graph.ops(id), count);
        }
    }
}

}  // namespace woodgrain::compiler::opt
