#include "compiler/optimise/outline/steps.h"

#include <algorithm>
#include <map>
#include <set>

namespace woodgrain::compiler::opt {
namespace {

constexpr int return_address_bytes = 2;

bool leaves_stack_alone(const Op& op) {
    return op.kind == Op::Kind::machine && (!op.behaviour().is_pinned || op.is(Mnemonic::sed) || op.is(Mnemonic::cld));
}

// Whether the routine is short, returns, and puts nothing on the stack.
bool is_simple_leaf(const Graph& graph, BlockId routine) {
    constexpr std::size_t most_blocks = 32;
    std::set<BlockId> seen{routine};
    for (std::vector<BlockId> pending{routine}; !pending.empty();) {
        const BlockId id = pending.back();
        pending.pop_back();
        const ExitKind kind = graph[id].exit.kind;
        if (!graph.is_near(routine, id) || graph.is_root(id) || seen.size() > most_blocks ||
            !std::ranges::all_of(graph.ops(id), leaves_stack_alone) ||
            (kind != ExitKind::jump && kind != ExitKind::branch && kind != ExitKind::leave))
            return false;
        ir::for_each_successor(graph[id].exit, [&](BlockId next) {
            if (seen.insert(next).second) pending.push_back(next);
        });
    }
    return true;
}

class StepLister {
public:
    StepLister(const Graph& graph, const Analysis& analysis)
        : graph_(graph), analysis_(analysis), first_step_(graph.size()) {}

    std::vector<Step> list() {
        const std::vector<BlockId>& order = graph_.order();
        for (std::size_t i = 0; i < order.size(); ++i) {
            const bool has_follower = i + 1 < order.size() && graph_.is_near(order[i], order[i + 1]);
            add_ops(order[i]);
            add_exit(order[i], has_follower ? std::optional(order[i + 1]) : std::nullopt);
        }
        for (const auto& [from, to] : skips_) connect(from, first_step_[to]);
        for (const BlockId id : entered_) {
            if (graph_[id].home == ir::Block::Home::program) steps_[first_step_[id]].is_entered = true;
        }
        return std::move(steps_);
    }

private:
    bool has_room(BlockId id, int calls) const {
        return graph_.code(id).stack_depth + calls * return_address_bytes <= graph_.stack_limit();
    }

    bool can_leave(BlockId id) const {
        return analysis_.flow.is_reached(id) && has_room(id, 1) && !graph_.is_rigid(graph_[id].bank) &&
               !graph_.is_delay(id) && std::ranges::none_of(graph_.ops(id), &Op::is_strobe);
    }

    // The callee may make one call in its turn: a playfield routine does, and a leaf may be about to get one.
    bool can_call_from_deeper(BlockId id, BlockId callee) {
        if (!has_room(id, 3)) return false;
        if (graph_[callee].home == ir::Block::Home::kernel) return graph_[callee].names.front().starts_with("pf");
        if (!graph_.is_near(id, callee)) return false;
        const auto [known, is_new] = is_leaf_.try_emplace(callee);
        if (is_new) known->second = is_simple_leaf(graph_, callee);
        return known->second;
    }

    Step::Kind kind_of(BlockId id, const Op& op) {
        // A limit that a test watches holds for this one instruction.
        if (op.source.check != 0) return Step::Kind::fixed;
        if (op.is_call()) return can_call_from_deeper(id, op.callee()) ? Step::Kind::plain : Step::Kind::fixed;
        if (!leaves_stack_alone(op)) return Step::Kind::fixed;
        const auto has_mode = [&](Mode mode) { return isa::find_opcode(op.mnemonic, mode).has_value(); };
        if (op.mode == Mode::immediate && !graph_.operand_of(op).is_external &&
            (has_mode(Mode::absolute_x) || has_mode(Mode::absolute_y)))
            return Step::Kind::number;
        const bool can_index = op.place == Place::cell && op.mode == Mode::zero_page && has_mode(Mode::zero_page_x);
        return can_index ? Step::Kind::cell : Step::Kind::plain;
    }

    void add_ops(BlockId id) {
        first_step_[id] = steps_.size();
        if (graph_.is_root(id)) entered_.push_back(id);
        const bool is_movable = can_leave(id);
        if (is_movable) analysis_.liveness.list_live_registers(id, live_after_);
        const std::vector<Op>& ops = graph_.ops(id);
        for (std::size_t i = 0; i < ops.size(); ++i) {
            if (ops[i].is_call()) entered_.push_back(ops[i].callee());
            Step& step = steps_.emplace_back(Step{.op = ops[i], .block = id, .position = i});
            if (!is_movable) continue;
            step.kind = kind_of(id, ops[i]);
            step.live_before = i == 0 ? analysis_.liveness.at_start(id).registers : live_after_[i - 1];
        }
    }

    // Running on into the follower takes no step.
    void add_exit(BlockId id, std::optional<BlockId> follower) {
        const ir::Exit& exit = graph_[id].exit;
        if (exit.kind == ExitKind::jump && exit.next == follower) return;
        Step step{.op = {.source = exit.source}, .block = id, .position = graph_.ops(id).size()};
        const bool is_branch = exit.kind == ExitKind::branch && (exit.next == follower) != (exit.taken == follower);
        const bool is_jump = exit.kind == ExitKind::jump && graph_.is_near(id, exit.next) && follower;
        if ((is_branch || is_jump) && can_leave(id) && exit.source.check == 0) {
            const bool skips_if_taken = is_branch && exit.next == follower;
            step.kind = is_branch ? Step::Kind::branch : Step::Kind::jump;
            if (is_branch) step.op.mnemonic = skips_if_taken ? exit.condition : ir::opposite(exit.condition);
            skips_.emplace_back(steps_.size(), skips_if_taken ? exit.taken : exit.next);
        } else {
            ir::for_each_successor(exit, [&](BlockId next) { entered_.push_back(next); });
        }
        steps_.push_back(step);
    }

    void connect(std::size_t from, std::size_t to) {
        steps_[from].target = to;
        if (to > from) {
            steps_[to].first_source = std::min(steps_[to].first_source, from);
        } else {
            steps_[from].kind = Step::Kind::fixed;
            steps_[to].is_entered = true;
        }
    }

    const Graph& graph_;
    const Analysis& analysis_;
    std::vector<Step> steps_;
    ByBlock<std::size_t> first_step_;
    std::vector<std::pair<std::size_t, BlockId>> skips_;  // each branch and jump, with its target
    std::vector<BlockId> entered_;
    std::map<BlockId, bool> is_leaf_;
    std::vector<Registers> live_after_;
};

}  // namespace

std::vector<Step> list_steps(const Graph& graph, const Analysis& analysis) {
    return StepLister(graph, analysis).list();
}

std::optional<std::size_t> target_within(std::span<const Step> steps, std::size_t start, std::size_t length,
                                         std::size_t offset) {
    const Step& exit = steps[start + offset];
    if (exit.target <= start + length) return exit.target - start;
    // A return keeps the flags, so the last test of an `if … && …` can make the jump for all those before it.
    const Step& after = steps[start + length];
    const bool is_made_again = exit.kind == Step::Kind::branch && after.kind == Step::Kind::branch &&
                               after.op.mnemonic == exit.op.mnemonic && after.target == exit.target;
    return is_made_again ? std::optional(length) : std::nullopt;
}

bool is_closed(std::span<const Step> steps, std::size_t start, std::size_t length) {
    for (std::size_t offset = 0; offset < length; ++offset) {
        const Step& step = steps[start + offset];
        if (offset > 0 && (step.is_entered || step.first_source < start)) return false;
        if (step.is_exit() && !target_within(steps, start, length, offset)) return false;
    }
    return true;
}

}  // namespace woodgrain::compiler::opt
