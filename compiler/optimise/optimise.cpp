// The table of passes, the order in which they run, and the loop that runs them.
#include "compiler/optimise/optimise.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <concepts>
#include <stdexcept>

#include "compiler/ir/print.h"
#include "compiler/ir/verify.h"
#include "compiler/optimise/analysis/cold_code.h"
#include "compiler/optimise/passes/passes.h"
#include "compiler/optimise/peephole/idioms.h"

namespace woodgrain::compiler {
namespace opt {
namespace {

bool is_listed(std::span<const std::string> names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

struct PassContext {
    Graph graph;
    std::span<const std::string> disabled;
    std::optional<Analysis> cached_analysis;

    const Analysis& analysis() { return cached_analysis ? *cached_analysis : cached_analysis.emplace(graph); }
};

template <auto pass>
void run_pass(PassContext& context) {
    if constexpr (std::invocable<decltype(pass), Graph&>) {
        pass(context.graph);
    } else {
        pass(context.graph, context.analysis());
    }
}

template <PeepholeLevel level>
void run_peephole(PassContext& context) {
    std::vector<Idiom> idioms = idioms_for(level);
    std::erase_if(idioms, [&](const Idiom& idiom) { return is_listed(context.disabled, idiom.name); });
    use_known_values(context.graph, context.analysis(), level, idioms);
}

struct Pass {
    std::string_view name;
    void (*run)(PassContext&) = nullptr;
    bool keeps_analysis = false;  // for the pass that follows it
    std::string_view needs;       // without that pass it would be unsafe
};

constexpr auto pass_table = std::to_array<Pass>({
    {"simplify_flow", run_pass<simplify_flow>},
    {"inline_calls", run_pass<inline_calls>},
    {"make_tail_calls", run_pass<make_tail_calls>},
    {.name = "group_stores", .run = run_pass<group_stores>, .keeps_analysis = true},
    {"expand_tables", run_pass<expand_tables>},
    {.name = "remove_dead_code", .run = run_pass<remove_dead_code>, .keeps_analysis = true},
    {.name = "early_peephole", .run = run_peephole<PeepholeLevel::keep_registers>, .needs = "remove_dead_code"},
    {.name = "peephole", .run = run_peephole<PeepholeLevel::clobber_registers>, .needs = "remove_dead_code"},
    {.name = "late_peephole", .run = run_peephole<PeepholeLevel::last>, .needs = "remove_dead_code"},
    {"sink_stores", run_pass<sink_stores>},
    {"hoist_heads", run_pass<hoist_heads>},
    {"gather_stores", run_pass<gather_stores>},
    {"lay_out", run_pass<lay_out>},
    {"merge_tails", run_pass<merge_tails>},
    {"choose_numbers", run_pass<choose_numbers>},
    {.name = "cache_loads", .run = run_pass<cache_loads>, .needs = "remove_dead_code"},
    {"loop_stores", run_pass<loop_stores>},
    {"outline_repeats", run_pass<outline_repeats>},
    {"drop_jumps", run_pass<drop_jumps>},
    {"shorten_branches", run_pass<shorten_branches>},
    {"share_exits", run_pass<share_exits>},
    {"mark_sure_branches", run_pass<mark_sure_branches>},
});

// A name that is not in the table does not compile.
template <typename... Names>
consteval auto stage(Names... names) {
    return std::array{pass_table.at(static_cast<std::size_t>(
        std::ranges::find(pass_table, std::string_view(names), &Pass::name) - pass_table.begin()))...};
}

// These look for what code generation writes, so they come before anything has changed it.
constexpr auto prepare =
    stage("simplify_flow", "inline_calls", "simplify_flow", "make_tail_calls", "group_stores", "expand_tables");
constexpr auto reuse_values = stage("remove_dead_code", "early_peephole", "simplify_flow");
constexpr auto shorten_code = stage("remove_dead_code", "peephole", "simplify_flow");
// What is left of two blocks after one merge may end alike again.
constexpr auto share_code =
    stage("sink_stores", "hoist_heads", "remove_dead_code", "gather_stores", "lay_out", "merge_tails", "simplify_flow",
          "merge_tails", "hoist_heads", "choose_numbers", "simplify_flow");
constexpr auto use_idle_registers =
    stage("remove_dead_code", "cache_loads", "remove_dead_code", "late_peephole", "simplify_flow");
constexpr auto make_loops = stage("loop_stores");
// Only code that lies in one piece is compared, so it is laid out first.
constexpr auto make_routines = stage("lay_out", "outline_repeats", "simplify_flow", "make_tail_calls");
// The new routines may end alike, and their calls may be repeated in turn.
constexpr auto share_routines = stage("merge_tails", "simplify_flow");
// These depend on addresses, so they come when the code has its final size.
constexpr auto place_code = stage("lay_out", "drop_jumps", "shorten_branches", "share_exits", "mark_sure_branches");

// Sharing leaves more loads with nothing to do, and dropping those makes more code alike, so both come twice.
constexpr auto pipeline = std::to_array<std::span<const Pass>>(
    {prepare, reuse_values, shorten_code, share_code, reuse_values, use_idle_registers, share_code});
constexpr auto ending_for_speed = std::to_array<std::span<const Pass>>({make_routines, place_code});
constexpr auto ending_for_size = std::to_array<std::span<const Pass>>(
    {make_loops, make_routines, share_routines, make_routines, share_routines, place_code});

class PassManager {
public:
    PassManager(ir::Program& program, const PassOptions& options) : program_(program), options_(options) {}

    std::string run(const Target& target) {
        inspect("after", "codegen", options_.print_after, options_.verifies, nullptr);
        if (!options_.optimises || program_.assembly_encloses_code) return printed_;
        PassContext context{Graph(program_, target), options_.disabled};
        const bool favours_size = options_.slow_percent > 0;
        if (favours_size) choose_cold_code(context.graph, options_.slow_percent);
        run(pipeline, context);
        favours_size ? run(ending_for_size, context) : run(ending_for_speed, context);
        context.graph.write_back();
        return printed_;
    }

private:
    void run(std::span<const std::span<const Pass>> stages, PassContext& context) {
        for (const std::span<const Pass> passes : stages) {
            for (const Pass& pass : passes) run(pass, context);
        }
    }

    void run(const Pass& pass, PassContext& context) {
        inspect("before", pass.name, options_.print_before, false, &context.graph);
        if (!is_listed(options_.disabled, pass.name) && !is_listed(options_.disabled, pass.needs)) pass.run(context);
        if (!pass.keeps_analysis) context.cached_analysis.reset();
        context.graph.place_new_blocks();
        inspect("after", pass.name, options_.print_after, options_.verifies, &context.graph);
    }

    void inspect(std::string_view when, std::string_view pass, std::span<const std::string> wanted, bool verifies,
                 Graph* graph) {
        const bool prints = is_listed(wanted, pass) || is_listed(wanted, "all");
        if (graph != nullptr && (prints || verifies)) graph->write_back();
        if (const auto fault = verifies ? ir::verify(program_) : std::nullopt)
            throw std::logic_error(fmt::format("the IR is broken {} {}: {}", when, pass, *fault));
        if (prints) printed_ += fmt::format("; IR {} {}\n{}\n", when, pass, ir::print(program_));
    }

    ir::Program& program_;
    const PassOptions& options_;
    std::string printed_;
};

}  // namespace
}  // namespace opt

std::string optimise(ir::Program& program, const Target& target, const PassOptions& options) {
    return opt::PassManager(program, options).run(target);
}

std::vector<std::string> list_passes() {
    std::vector<std::string> names(opt::pass_table.size());
    std::ranges::transform(opt::pass_table, names.begin(), &opt::Pass::name);
    return names;
}

std::vector<std::string> list_idioms() {
    std::vector<std::string> names;
    for (const opt::Idiom& idiom : opt::idioms_for(opt::PeepholeLevel::last)) names.emplace_back(idiom.name);
    return names;
}

}  // namespace woodgrain::compiler
