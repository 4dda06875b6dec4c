#include <algorithm>

#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

bool leaves_y_alone(const Op& op) {
    return op.kind == Op::Kind::machine && !overlap(op.behaviour().reads | op.behaviour().writes, Registers::y);
}

// A run of tests, from the last to the first, that holds every way to `fallback`. Empty if there is none.
std::vector<BlockId> tests_before(const Graph& graph, const Flow& flow, BlockId fallback) {
    constexpr std::size_t most_tests = 6;
    const auto ways = flow.in_edges(fallback);
    const auto last = std::max_element(
        ways.begin(), ways.end(), [&](Flow::Edge a, Flow::Edge b) { return flow.rank(a.from) < flow.rank(b.from); });
    std::ptrdiff_t ways_left = std::ssize(ways);
    std::optional<BlockId> test = last->from;
    for (std::vector<BlockId> tests; tests.size() < most_tests && test && graph[*test].exit.kind == ExitKind::branch;) {
        tests.push_back(*test);
        ways_left -=
            std::count_if(ways.begin(), ways.end(), [&](Flow::Edge way) { return way.from == *test && !way.is_call; });
        if (ways_left == 0) return tests;
        if (!std::all_of(graph.ops(*test).begin(), graph.ops(*test).end(), leaves_y_alone)) break;
        test = flow.sole_predecessor(*test);
    }
    return {};
}

// The last place in the block from which on Y is idle, and where the flags of a load would not be in the way.
std::optional<std::size_t> place_for_load(const Graph& graph, const Liveness& liveness, BlockId id) {
    const std::vector<Op>& ops = graph.ops(id);
    Storage live = liveness.at_end(id);
    for (std::size_t i = ops.size(); !overlap(live.registers, Registers::y); --i) {
        if (!overlap(live.registers, Registers::zero_and_sign)) return i;
        if (i == 0 || !leaves_y_alone(ops[i - 1])) break;
        liveness.step_back(ops[i - 1], live);
    }
    return std::nullopt;
}

// Whether the block starts with a store of A that Y could make instead.
bool starts_with_plain_store(const Graph& graph, const Liveness& liveness, BlockId id) {
    const std::vector<Op>& ops = graph.ops(id);
    if (ops.empty() || !ops[0].is(sta) || ops[0].index_register() != Registers::none) return false;
    std::vector<Registers> live_after;
    liveness.list_live_registers(id, live_after);
    return !overlap(live_after[0], Registers::a | Registers::y | Registers::zero_and_sign);
}

// The liveness does not show where Y has been given a number to carry, so `carries` marks those tests.
bool preload(Graph& graph, const Analysis& analysis, BlockId fallback, BlockId other, ByBlock<bool>& carries) {
    const std::vector<Op>& number = graph.ops(fallback);
    if (number.size() != 1 || !number[0].is(lda) || number[0].mode != Mode::immediate || graph.is_root(fallback))
        return false;
    const std::vector<BlockId> tests = tests_before(graph, analysis.flow, fallback);
    if (tests.empty() || graph.ops(other).empty() ||
        std::any_of(tests.begin(), tests.end(), [&](BlockId id) { return carries[id]; }))
        return false;
    const auto place = place_for_load(graph, analysis.liveness, tests.back());
    if (!place) return false;
    for (const BlockId id : tests) carries[id] = true;
    std::vector<Op>& first = graph.ops(tests.back());
    first.insert(first.begin() + static_cast<std::ptrdiff_t>(*place), graph.hoisted(number[0].as(ldy), tests.back()));
    graph.ops(fallback).clear();
    Op& last = graph.ops(other).back();
    if (last.is(lda) && isa::find_opcode(ldy, last.mode)) {
        last.mnemonic = ldy;
    } else {
        graph.ops(other).push_back(last.implied(tay));
    }
    return true;
}

}  // namespace

void preload_defaults(Graph& graph, const Analysis& analysis) {
    ByBlock<bool> carries(graph.size());
    for (const BlockId id : analysis.flow.order()) {
        const auto ways = analysis.flow.in_edges(id);
        const auto jumps_here = [&](Flow::Edge way) {
            return !way.is_call && graph[way.from].exit.kind == ExitKind::jump && graph.is_near(way.from, id);
        };
        if (ways.size() != 2 || !std::all_of(ways.begin(), ways.end(), jumps_here) || graph.is_root(id) ||
            graph.is_rigid(graph[id].bank) || !starts_with_plain_store(graph, analysis.liveness, id))
            continue;
        if (preload(graph, analysis, ways[0].from, ways[1].from, carries) ||
            preload(graph, analysis, ways[1].from, ways[0].from, carries))
            graph.ops(id).front().mnemonic = sty;
    }
}

}  // namespace woodgrain::compiler::opt
