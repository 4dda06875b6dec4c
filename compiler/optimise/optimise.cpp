#include "compiler/optimise/optimise.h"

#include "compiler/optimise/passes/overlap_tables.h"
#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler {
namespace opt {
namespace {

void improve_code(Graph& graph, PeepholeLevel level) {
    const Analysis analysis(graph);
    remove_dead_code(graph, analysis);
    use_known_values(graph, analysis, level);
    simplify_flow(graph);
}

void prepare(Graph& graph) {
    simplify_flow(graph);
    remove_calls(graph);
    const Analysis analysis(graph);
    group_stores(graph, analysis);
    choose_registers(graph, analysis);
    expand_tables(graph, analysis);
}

void share_code(Graph& graph) {
    sink_stores(graph);
    hoist_heads(graph);
    const Analysis analysis(graph);
    remove_dead_code(graph, analysis);
    gather_stores(graph, analysis);
    lay_out(graph);
    // What is left of two blocks may end alike again.
    merge_tails(graph);
    simplify_flow(graph);
    merge_tails(graph);
    hoist_heads(graph);
    choose_numbers(graph, Analysis(graph));
    simplify_flow(graph);
}

void use_idle_registers(Graph& graph) {
    const Analysis analysis(graph);
    remove_dead_code(graph, analysis);
    align_sums(graph, analysis);
    fold_distances(graph, analysis);
    cache_loads(graph, analysis);
}

void finish(Graph& graph) {
    use_idle_registers(graph);
    improve_code(graph, PeepholeLevel::last);
    share_code(graph);
    preload_defaults(graph, Analysis(graph));
    simplify_flow(graph);
    outline_repeats(graph);
    lay_out(graph);
    drop_jumps(graph);
    shorten_branches(graph);
    skip_reloads(graph);
    share_exits(graph);
    mark_sure_branches(graph);
    graph.finish();
}

}  // namespace
}  // namespace opt

void optimise(ir::Program& program, const Target& target) {
    if (program.assembly_encloses_code) return;
    opt::Graph graph(program, target);
    opt::prepare(graph);
    opt::improve_code(graph, opt::PeepholeLevel::keep_registers);
    opt::improve_code(graph, opt::PeepholeLevel::clobber_registers);
    opt::share_code(graph);
    // Counting in X, and sharing, have left more loads with nothing to do.
    opt::improve_code(graph, opt::PeepholeLevel::keep_registers);
    opt::finish(graph);
    opt::overlap_tables(program);
}

}  // namespace woodgrain::compiler
