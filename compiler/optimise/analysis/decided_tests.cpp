#include "compiler/optimise/analysis/decided_tests.h"

#include <algorithm>

namespace woodgrain::compiler::opt {

bool DecidedTests::is_at_test() const {
    constexpr std::size_t longest_test = 4;
    const std::vector<Op>& ops = graph_.ops(at_);
    return graph_.is_near(from_, at_) && !flow_.is_loop_header(at_) && !graph_.is_root(at_) &&
           graph_[at_].exit.kind == ExitKind::branch && ops.size() <= longest_test &&
           std::all_of(ops.begin(), ops.end(), [](const Op& op) { return op.only_writes_registers(); });
}

bool DecidedTests::advance() {
    constexpr int most_tests = 8;
    constexpr int branch_cycles = 3;
    if (++tests_ > most_tests || !is_at_test()) return false;
    if (!known_) known_ = before_;
    for (const Op& op : graph_.ops(at_)) {
        changed_ |= known_->changed_by(op);
        known_->run(op);
    }
    const ir::Exit& exit = graph_[at_].exit;
    const auto takes = known_->takes(exit.condition);
    if (!takes) return false;
    cycles_ += cycles_of(graph_.ops(at_)) + branch_cycles;
    at_ = *takes ? exit.taken : exit.next;
    return true;
}

}  // namespace woodgrain::compiler::opt
