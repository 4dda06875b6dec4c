#include "compiler/optimise/analysis/effects.h"

namespace woodgrain::compiler::opt {
namespace {

Effects effects_of_anything() {
    return {.reads = Storage::all(), .writes = Storage::all(), .named_writes = Cells::all(), .sees_stack = true};
}

Effects effects_of_kernel(const Graph& graph, BlockId id) {
    Effects effects = effects_of_anything();
    effects.sees_stack = false;
    effects.reads =
        graph.is_drawscreen(id) ? Storage{.cells = graph.variables()} : Storage{Registers::axy, Cells::all()};
    if (graph[id].names.front() == "pfread") {
        effects.reads.registers = Registers::a | Registers::y;
        effects.writes.cells = effects.named_writes = Cells::all() - graph.plain_variables();
    }
    // A program's own scrolling routine may branch on the direction that was just loaded.
    if (graph[id].names.front() == "pfscroll") effects.reads.registers |= Registers::zero_and_sign;
    return effects;
}

Effects own_effects(const Graph& graph, BlockId id, bool returns_far) {
    if (graph.code(id).holds_assembly()) return effects_of_anything();
    Effects effects;
    for (const Op& op : graph.ops(id)) {
        if (op.is_call()) continue;
        Behaviour does = op.behaviour();
        if (op.is(Mnemonic::ldx, Place::cell)) {
            does.writes = does.writes - Registers::x;
            effects.x_loads = effects.x_loads | op.cells();
        }
        effects.reads = effects.reads | Storage{does.reads, does.loads ? op.cells() : Cells()};
        effects.writes = effects.writes | Storage{does.writes, does.stores ? op.cells() : Cells()};
        if (does.stores && op.place != Place::array) effects.named_writes = effects.named_writes | op.cells();
        if (op.drops_return) effects = effects | Effects{.reads = Storage::all(), .sees_stack = true};
    }
    const ir::Exit& exit = graph[id].exit;
    if (exit.kind == ExitKind::branch) effects.reads.registers |= flag_tested_by(exit.condition);
    if (exit.kind == ExitKind::table) effects.reads.registers |= Registers::x;
    if (exit.kind == ExitKind::table || returns_far) effects.writes.registers = Registers::all;
    return effects;
}

}  // namespace

ByBlock<Effects> find_effects(const Graph& graph, const Flow& flow) {
    ByBlock<Effects> effects(graph.size());
    const ByBlock<bool> returns_far = find_far_returns(graph, flow);
    const auto take_in = [&](BlockId id, BlockId other) {
        if (graph.is_near(id, other)) return;
        effects[id].writes.registers = Registers::all;
        if (graph[other].home == ir::Block::Home::program) return;
        effects[other] =
            graph[other].home == ir::Block::Home::kernel ? effects_of_kernel(graph, other) : effects_of_anything();
        effects[id] = effects[id] | effects[other];
    };
    for (const BlockId id : flow.order()) {
        effects[id] = own_effects(graph, id, returns_far[id]);
        for (const Op& op : graph.ops(id)) {
            if (op.is_call()) take_in(id, op.callee());
        }
        ir::for_each_successor(graph[id].exit, [&](BlockId next) { take_in(id, next); });
    }
    flow.solve(Flow::Direction::backward, [&](BlockId id, const auto& wake) {
        for (const Flow::Edge edge : flow.in_edges(id)) {
            const Effects both = effects[edge.from] | effects[id];
            if (both == effects[edge.from]) continue;
            effects[edge.from] = both;
            wake(edge.from);
        }
    });
    return effects;
}

}  // namespace woodgrain::compiler::opt
