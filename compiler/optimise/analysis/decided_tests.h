// Follows the program through blocks that only test, for as long as what is known decides them.
#pragma once

#include "compiler/optimise/analysis/knowledge.h"

namespace woodgrain::compiler::opt {

class DecidedTests {
public:
    // Control is about to go from `from` to `start`.
    DecidedTests(const Graph& graph, const Flow& flow, BlockId from, BlockId start, const Knowledge& known)
        : graph_(graph), flow_(flow), from_(from), at_(start), before_(known) {}

    // Goes past one more test, if it can.
    bool advance();

    BlockId at() const { return at_; }
    // The registers and flags that the tests so far would leave with other values.
    Registers changed() const { return changed_; }
    int cycles() const { return cycles_; }

private:
    bool is_at_test() const;

    const Graph& graph_;
    const Flow& flow_;
    BlockId from_;
    BlockId at_;
    const Knowledge& before_;
    std::optional<Knowledge> known_;  // copied only if there is a test
    Registers changed_ = Registers::none;
    int cycles_ = 0;
    int tests_ = 0;
};

}  // namespace woodgrain::compiler::opt
