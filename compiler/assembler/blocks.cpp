#include "compiler/assembler/blocks.h"

#include <fmt/core.h>

namespace woodgrain::assembler {

using State = Condition::State;

void Blocks::open(State state) {
    if (cursor_.conditions.size() >= deepest_conditions || cursor_.loops.size() > deepest_conditions) {
        throw LimitExceeded(fmt::format("`if` and `repeat` are nested more than {} deep", deepest_conditions));
    }
    if (!cursor_.is_assembling()) state = cursor_.state() == State::undecided ? State::undecided : State::unreachable;
    cursor_.conditions.push_back({state, cursor_.frames.size(), cursor_.statement});
}

bool Blocks::close() {
    if (cursor_.conditions.empty() || cursor_.conditions.back().depth != cursor_.frames.size()) return false;
    cursor_.conditions.pop_back();
    return true;
}

void Blocks::warn_of_stray(const Statement& statement, std::string_view opener) {
    work_.warn("asm-unbalanced", statement.name,
               fmt::format("this `{}` has no `{}`, and is ignored", statement.text(statement.name), opener));
}

void Blocks::open_if(Statement& statement) {
    if (!cursor_.is_assembling()) return open(State::unreachable);
    definitions_.label(statement);
    const std::span<const Value> values = evaluator_.evaluate(statement);
    if (values.empty() || !work_.need(values[0])) return open(State::undecided);
    if (values[0].is_string()) {
        work_.fail(statement.operand, "`if` needs a number, not a string");
        return open(State::undecided);
    }
    open(values[0].number != 0 ? State::taken : State::skipped);
}

// DASM evaluates this even in a skipped block, and a label found missing there earns another pass. A string does not
// count as a constant.
void Blocks::open_ifconst(Statement& statement) {
    definitions_.label(statement);
    const std::span<const Value> values = evaluator_.evaluate(statement, Evaluator::Purpose::probe);
    if (values.empty()) return open(State::undecided);
    const bool is_constant = values[0].is_known() && !values[0].is_string();
    open(is_constant == (statement.operation == Operation::ifconst) ? State::taken : State::skipped);
}

void Blocks::switch_branch(const Statement& statement) {
    if (cursor_.conditions.empty()) return warn_of_stray(statement, "if");
    State& state = cursor_.conditions.back().state;
    if (state != State::taken && state != State::skipped) return;
    definitions_.label(statement);
    state = state == State::taken ? State::skipped : State::taken;
}

void Blocks::close_if(const Statement& statement) {
    if (cursor_.state() == State::taken || cursor_.state() == State::skipped) definitions_.label(statement);
    if (!close()) warn_of_stray(statement, "if");
}

// While the count is unknown, DASM's guess at it decides between no round and one.
void Blocks::open_repeat(Statement& statement) {
    if (!cursor_.is_assembling()) return open(State::unreachable);
    definitions_.label(statement);
    const std::span<const Value> values = evaluator_.evaluate(statement);
    if (values.empty()) return open(State::undecided);
    const Value count = values[0];
    if (count.number <= 0) {
        if (!count.is_known() || count.number < 0) {
            work_.warn(
                "asm-repeat-count", statement.operand,
                fmt::format("this count is {}, so the block is skipped", count.is_known() ? "negative" : "unknown"));
        }
        return open(State::skipped);
    }
    cursor_.loops.push_back({cursor_.place(statement.operand), cursor_.frames.size(), cursor_.frames.back().next,
                             work_.need(count) ? count.number : 1});
    open(State::taken);
}

void Blocks::close_repeat(const Statement& statement) {
    if (!cursor_.is_assembling()) {
        close();
    } else if (cursor_.loops.empty() || cursor_.loops.back().depth != cursor_.frames.size()) {
        warn_of_stray(statement, "repeat");
    } else if (--cursor_.loops.back().rounds_left > 0) {
        cursor_.frames.back().next = cursor_.loops.back().first_statement;
    } else {
        cursor_.loops.pop_back();
        close();
    }
}

void Blocks::leave_frame(Exit exit) {
    const std::size_t depth = cursor_.frames.size();
    while (!cursor_.loops.empty() && cursor_.loops.back().depth == depth) cursor_.loops.pop_back();
    while (!cursor_.conditions.empty() && cursor_.conditions.back().depth == depth) {
        const Statement& opening = *cursor_.conditions.back().opening;
        cursor_.conditions.pop_back();
        if (exit == Exit::early) continue;
        work_.budget.spend(steps_per_fault);
        work_.log.warn("asm-unbalanced",
                       {&opening, nullptr, opening.name, depth == 1 ? opening.line : cursor_.main_line},
                       fmt::format("this `{}` has no `{}`", opening.text(opening.name),
                                   opening.operation == Operation::repeat ? "repend" : "endif"));
    }
}

}  // namespace woodgrain::assembler
