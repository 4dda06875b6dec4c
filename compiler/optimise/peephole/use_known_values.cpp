// Rewrites the blocks in order, carrying along what is known of the code as rewritten.
//
// Only at the start of a loop, and after a call, must it rely on what was found for the code as it was. A rewrite
// may have left another value in a register or flag that nothing needed, so there it forgets them all.
#include <memory>

#include "compiler/optimise/analysis/cycle_budget.h"
#include "compiler/optimise/analysis/decided_tests.h"
#include "compiler/optimise/analysis/known_values.h"

#include "compiler/optimise/peephole/idioms.h"

namespace woodgrain::compiler::opt {
namespace {

class ValueRewriter {
public:
    ValueRewriter(Graph& graph, const Analysis& analysis, PeepholeLevel level, std::span<const Idiom> idioms)
        : graph_(graph),
          flow_(analysis.flow),
          liveness_(analysis.liveness),
          values_(graph, flow_, analysis.effects),
          budget_(graph, flow_),
          idioms_(idioms),
          may_change_(level == PeepholeLevel::keep_registers ? Registers::flags : Registers::all),
          is_last_(level == PeepholeLevel::last),
          arrived_(flow_.order().size()) {}

    void rewrite() {
        for (const BlockId id : flow_.order()) {
            const std::unique_ptr<Knowledge> known = take_state(id);
            if (!known) continue;
            rewrite_code(id, *known);
            rewrite_exit(id, *known);
        }
    }

private:
    std::unique_ptr<Knowledge>& arrived(BlockId id) { return arrived_[static_cast<std::size_t>(flow_.rank(id))]; }
    Registers free_at_start(BlockId id) const { return may_change_ - liveness_.at_start(id).registers; }

    std::unique_ptr<Knowledge> take_state(BlockId id) {
        if (!flow_.is_loop_header(id) && !graph_.is_root(id)) return std::move(arrived(id));
        auto known = std::make_unique<Knowledge>(values_.at_start(id));
        known->forget(free_at_start(id));
        return known;
    }

    void arrive(BlockId id, const Knowledge& known) {
        if (!flow_.is_reached(id) || flow_.is_loop_header(id)) return;
        std::unique_ptr<Knowledge>& state = arrived(id);
        if (state) {
            state->join(known);
        } else {
            state = std::make_unique<Knowledge>(known);
        }
    }

    Found find_idiom_at(const Window& window) const {
        for (const Idiom& idiom : idioms_) {
            if (Found found = idiom.match(window)) return found;
        }
        return std::nullopt;
    }

    void rewrite_code(BlockId id, Knowledge& known) {
        liveness_.list_live_registers(id, free_);
        for (Registers& registers : free_) registers = may_change_ - registers;
        ir::Exit& exit = graph_[id].exit;
        const Registers free_after_exit =
            exit.kind == ExitKind::branch ? free_at_start(exit.taken) & free_at_start(exit.next) : Registers::none;
        const int spare_cycles = is_last_ ? budget_.available(id) : 0;
        const bool is_delay = graph_.is_delay(id);
        std::vector<Op>& done = graph_.ops(id);
        waiting_.assign(done.begin(), done.end());
        done.clear();
        for (std::size_t next = 0; next < waiting_.size();) {
            Op& op = waiting_[next];
            if (op.kind == Op::Kind::machine) {
                if (op.index_register() != Registers::none) op.index = known.range_of(op.index_register());
                const Window window{graph_,
                                    known,
                                    std::span(waiting_).subspan(next),
                                    std::span(free_).subspan(next),
                                    exit,
                                    free_after_exit,
                                    spare_cycles};
                if (const Found idiom = is_delay ? std::nullopt : find_idiom_at(window)) {
                    graph_.code(id).spare_cycles += cycles_of(window.ops.first(idiom->count)) - cycles_of(idiom->ops);
                    next = put_in(*idiom, next);
                    continue;
                }
            } else if (op.is_call()) {
                known.forget(clobbered_by_call(graph_, id, op.callee()));
                arrive(op.callee(), known);
            }
            values_.run(id, op, known);
            if (op.is_call()) known.forget(free_[next]);
            done.push_back(op);
            ++next;
        }
    }

    // Puts the new ops where the old ones ended, to be looked at in their turn, and says where they start.
    std::size_t put_in(const Replacement& idiom, std::size_t next) {
        std::size_t end = next + idiom.count;
        if (end < idiom.ops.size()) {
            waiting_.insert(waiting_.begin(), idiom.ops.size(), Op{});
            free_.insert(free_.begin(), idiom.ops.size(), Registers::none);
            end += idiom.ops.size();
        }
        const std::size_t start = end - idiom.ops.size();
        for (std::size_t i = start; i < end; ++i) waiting_[i] = idiom.ops[i - start];
        for (std::size_t i = end; i > start + 1; --i) {
            const Behaviour does = waiting_[i - 1].behaviour();
            free_[i - 2] = ((free_[i - 1] | does.writes) - does.reads) & may_change_;
        }
        return start;
    }

    void rewrite_exit(BlockId id, Knowledge& known) {
        const ir::Exit& exit = graph_[id].exit;
        if (exit.kind == ExitKind::branch) {
            if (const auto takes = known.takes(exit.condition)) graph_.jump(id, *takes ? exit.taken : exit.next);
        }
        values_.for_each_feasible_edge(id, graph_[id].exit, known, [&](BlockId& next, const Knowledge& there) {
            next = past_decided_tests(id, next, there);
            arrive(next, there);
        });
    }

    // Where a way leads to tests whose outcome is known on it, it can go straight to where they would send it.
    BlockId past_decided_tests(BlockId from, BlockId target, const Knowledge& known) const {
        for (DecidedTests tests(graph_, flow_, from, target, known); tests.advance();) {
            if (includes(free_at_start(tests.at()), tests.changed())) target = tests.at();
        }
        return target;
    }

    Graph& graph_;
    const Flow& flow_;
    const Liveness& liveness_;
    KnownValues values_;
    CycleBudget budget_;
    std::span<const Idiom> idioms_;
    Registers may_change_;
    bool is_last_;
    std::vector<std::unique_ptr<Knowledge>> arrived_;  // by rank, until the block is rewritten
    std::vector<Op> waiting_;
    std::vector<Registers> free_;
};

}  // namespace

void use_known_values(Graph& graph, const Analysis& analysis, PeepholeLevel level, std::span<const Idiom> idioms) {
    ValueRewriter(graph, analysis, level, idioms).rewrite();
}

}  // namespace woodgrain::compiler::opt
