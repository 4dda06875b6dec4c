// Turns the plans into subroutines and calls.
#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <utility>

#include "compiler/optimise/outline/routine_plan.h"

namespace woodgrain::compiler::opt {
namespace {

// What stands in for the stretch that starts at some step.
struct OutlinedCall {
    std::size_t length = 0;
    std::vector<Op> ops;
};
using OutlinedCalls = std::map<std::size_t, OutlinedCall, std::greater<>>;

class RoutineWriter {
public:
    RoutineWriter(Graph& graph, std::span<const Step> steps, const RoutinePlan& plan)
        : graph_(graph),
          steps_(steps),
          plan_(plan),
          rows_(steps, plan),
          bank_(graph[steps[plan.starts.front()].block].bank),
          first_cell_(static_cast<std::size_t>(std::countr_zero(plan.varying_cells))),
          model_(std::ranges::min(plan.starts, {}, [&](std::size_t start) { return cell_of(start); })) {}

    void write(OutlinedCalls& calls) {
        add_blocks();
        BlockId block = blocks_.at(0);
        ir::Origin source;
        for (std::size_t offset = 0; offset < plan_.length; ++offset) {
            const Step& step = steps_[model_ + offset];
            source = shared_origin(offset);
            take_labels(offset, block);
            const auto next = blocks_.find(offset + 1);
            if (step.is_exit()) {
                graph_[block].exit = exit_at(offset, source);
            } else {
                graph_.ops(block).push_back(op_at(offset));
                graph_.ops(block).back().source = source;
                if (next != blocks_.end()) graph_.jump(block, next->second, source);
            }
            if (next != blocks_.end()) block = next->second;
        }
        graph_[block].exit = {.kind = ExitKind::leave, .written_as = ir::ReturnTo::this_bank, .source = source};
        for (std::size_t i = 0; i < plan_.starts.size(); ++i) calls[plan_.starts[i]] = {plan_.length, call_from(i)};
    }

private:
    int cell_of(std::size_t start) const { return plan_.varying_cells != 0 ? steps_[start + first_cell_].op.key : 0; }
    std::size_t target_of(std::size_t offset) const {
        return target_within(steps_, model_, plan_.length, offset).value_or(plan_.length);
    }

    void add_blocks() {
        blocks_[0] = {};
        for (std::size_t offset = 0; offset < plan_.length; ++offset) {
            if (steps_[model_ + offset].is_exit()) blocks_[offset + 1] = blocks_[target_of(offset)] = {};
        }
        for (auto& [offset, block] : blocks_) {
            block = graph_.add_last(bank_);
            graph_.code(block).may_slow = std::ranges::all_of(
                plan_.starts, [&](std::size_t start) { return graph_.code(steps_[start].block).may_slow; });
        }
    }

    ir::Origin shared_origin(std::size_t offset) {
        ir::Origin origin = steps_[plan_.starts.front() + offset].op.source;
        for (const std::size_t start : std::span(plan_.starts).subspan(1))
            graph_.add_origin(origin, steps_[start + offset].op.source);
        return origin;
    }

    // A label within a stretch goes to the block that now does its work.
    void take_labels(std::size_t offset, BlockId block) {
        for (const std::size_t start : plan_.starts) {
            const Step& step = steps_[start + offset];
            if (offset == 0 || step.position != 0) continue;
            std::vector<std::string>& names = graph_[block].names;
            if (names.empty()) graph_[block].source = graph_[step.block].source;
            for (std::string& name : std::exchange(graph_[step.block].names, {})) names.push_back(std::move(name));
        }
    }

    ir::Exit exit_at(std::size_t offset, const ir::Origin& source) const {
        const Step& step = steps_[model_ + offset];
        const BlockId target = blocks_.at(target_of(offset));
        if (step.kind == Step::Kind::jump) return {.kind = ExitKind::jump, .next = target, .source = source};
        return {.kind = ExitKind::branch,
                .next = blocks_.at(offset + 1),
                .taken = target,
                .condition = step.op.mnemonic,
                .source = source};
    }

    Op op_at(std::size_t offset) {
        Op op = steps_[model_ + offset].op;
        op.index = {};
        if (has_step(plan_.varying_cells, offset)) return op.with_index(Mode::zero_page_x);
        if (!has_step(plan_.varying_numbers, offset)) return op;
        const bool uses_x = plan_.number_register == Registers::x;
        if (plan_.passes_number) return op.implied(uses_x ? Mnemonic::txa : Mnemonic::tya);
        const auto [table, is_new] = tables_.try_emplace(rows_.column(steps_, offset));
        if (is_new) {
            std::vector<Operand> bytes;
            bytes.reserve(rows_.starts.size());
            for (const std::size_t start : rows_.starts) bytes.push_back(graph_.operand_of(steps_[start + offset].op));
            table->second = graph_.add_table(std::move(bytes), bank_, op.source);
        }
        return graph_.with_argument(op, uses_x ? at_x(table->second) : at_y(table->second));
    }

    std::vector<Op> call_from(std::size_t stretch) const {
        const std::size_t start = plan_.starts[stretch];
        const Op call{.kind = Op::Kind::call,
                      .mnemonic = Mnemonic::jsr,
                      .key = static_cast<std::int32_t>(blocks_.at(0)),
                      .source = steps_[start].op.source};
        std::vector<Op> ops;
        if (plan_.varying_cells != 0) ops.push_back(call.with_number(Mnemonic::ldx, cell_of(start) - cell_of(model_)));
        const Mnemonic load = mnemonics_for(plan_.number_register).load;
        if (plan_.passes_number) {
            ops.push_back(
                steps_[start + static_cast<std::size_t>(std::countr_zero(plan_.varying_numbers))].op.as(load));
            ops.back().source = call.source;
        } else if (plan_.varying_numbers != 0) {
            ops.push_back(call.with_number(load, rows_.rows[stretch]));
        }
        ops.push_back(call);
        return ops;
    }

    Graph& graph_;
    std::span<const Step> steps_;
    const RoutinePlan& plan_;
    NumberRows rows_;
    Bank bank_;
    std::size_t first_cell_;                 // the offset of the first step whose variable varies
    std::size_t model_;                      // the stretch with the lowest variables, so that no index wraps round
    std::map<std::size_t, BlockId> blocks_;  // by the offset of their first step
    std::map<std::vector<std::int32_t>, Operand> tables_;
};

}  // namespace

void carry_out(Graph& graph, std::span<const Step> steps, std::span<const RoutinePlan> plans) {
    OutlinedCalls calls;
    for (const RoutinePlan& plan : plans) RoutineWriter(graph, steps, plan).write(calls);
    // From the last, so that the steps before it keep their positions.
    for (const auto& [start, call] : calls) {
        const Step& first = steps[start];
        const Step& after = steps[start + call.length];
        const BlockId rest = after.position == 0 ? after.block : graph.split(after.block, after.position);
        std::vector<Op>& ops = graph.ops(first.block);
        ops.resize(first.position);
        ops.insert(ops.end(), call.ops.begin(), call.ops.end());
        graph.jump(first.block, rest, first.op.source);
    }
}

}  // namespace woodgrain::compiler::opt
