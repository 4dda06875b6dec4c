#include "compiler/banks/frequency.h"

#include <algorithm>
#include <utility>

namespace woodgrain::compiler::banks {
namespace {

using Edges = std::vector<std::vector<std::size_t>>;

// Calls `visit` with each node that `start` leads to and that is not marked yet, after those that follow it.
template <typename Visit>
void visit_in_postorder(const Edges& edges, std::size_t start, std::vector<bool>& is_marked, const Visit& visit) {
    if (is_marked[start]) return;
    is_marked[start] = true;
    for (std::vector<std::pair<std::size_t, std::size_t>> path{{start, 0}}; !path.empty();) {
        auto& [node, taken] = path.back();
        if (taken == edges[node].size()) {
            visit(node);
            path.pop_back();
        } else if (const std::size_t next = edges[node][taken++]; !is_marked[next]) {
            is_marked[next] = true;
            path.emplace_back(next, 0);
        }
    }
}

// The nodes of the strongly connected components, by Kosaraju's method. No cycle goes through one that is left out.
std::vector<ir::BlockId> find_cycles(const Edges& forwards, const Edges& backwards, const std::vector<bool>& left_out) {
    std::vector<std::size_t> postorder;
    std::vector<bool> is_marked = left_out;
    for (std::size_t node = 0; node < forwards.size(); ++node)
        visit_in_postorder(forwards, node, is_marked, [&](std::size_t done) { postorder.push_back(done); });
    is_marked = left_out;
    std::vector<ir::BlockId> in_cycles;
    for (auto node = postorder.rbegin(); node != postorder.rend(); ++node) {
        const std::size_t before = in_cycles.size();
        visit_in_postorder(backwards, *node, is_marked,
                           [&](std::size_t done) { in_cycles.push_back(static_cast<ir::BlockId>(done)); });
        if (in_cycles.size() == before + 1 && std::ranges::count(forwards[*node], *node) == 0) in_cycles.pop_back();
    }
    return in_cycles;
}

// Of a kernel's routine: the game's picture, or a `screen`.
bool draws_a_frame(const std::string& name) { return name == "drawscreen" || name.starts_with("wg_screen_"); }

}  // namespace

std::vector<Frequency> estimate_frequencies(const ir::Program& program) {
    const std::size_t count = program.blocks.size();
    Edges forwards(count);
    Edges backwards(count);
    Edges callees(count);
    Edges users(count);
    std::vector<ir::BlockId> vblank;
    for (const ir::BlockId id : program.order) {
        ir::for_each_successor(program[id].exit, [&](ir::BlockId next) {
            forwards[index_of(id)].push_back(index_of(next));
            backwards[index_of(next)].push_back(index_of(id));
            users[index_of(next)].push_back(index_of(id));
        });
        for (const ir::Instruction& instruction : program[id].code) {
            if (instruction.kind != ir::Instruction::Kind::call) continue;
            callees[index_of(id)].push_back(index_of(instruction.callee));
            users[index_of(instruction.callee)].push_back(index_of(id));
        }
        if (std::ranges::count(program[id].names, "vblank_bB_code") > 0) vblank.push_back(id);
    }
    std::vector<bool> leads_to_drawing(count);
    for (std::size_t i = 0; i < count; ++i) {
        if (std::ranges::any_of(program.blocks[i].names, draws_a_frame))
            visit_in_postorder(users, i, leads_to_drawing, [](std::size_t) {});
    }
    std::vector<bool> draws(count);
    for (std::size_t i = 0; i < count; ++i)
        draws[i] = std::ranges::any_of(callees[i], [&](std::size_t callee) { return leads_to_drawing[callee]; });

    std::vector<Frequency> frequencies(count);
    const auto raise = [&](const std::vector<ir::BlockId>& blocks, std::vector<ir::BlockId> routines, Frequency to) {
        for (const ir::BlockId id : blocks) {
            frequencies[index_of(id)] = to;
            for (const std::size_t callee : callees[index_of(id)]) routines.push_back(static_cast<ir::BlockId>(callee));
        }
        ir::walk_from(program, std::move(routines), [&](ir::BlockId id, const auto& reach) {
            frequencies[index_of(id)] = to;
            for (const std::size_t callee : callees[index_of(id)]) reach(static_cast<ir::BlockId>(callee));
        });
    };
    raise(find_cycles(forwards, backwards, std::vector<bool>(count)), vblank, Frequency::each_frame);
    raise(find_cycles(forwards, backwards, draws), {}, Frequency::many_times_a_frame);
    return frequencies;
}

}  // namespace woodgrain::compiler::banks
