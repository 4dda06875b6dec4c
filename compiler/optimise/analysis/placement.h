// Where the blocks will lie, near enough to tell which branches reach.
#pragma once

#include "compiler/optimise/graph.h"

namespace woodgrain::compiler::opt {

class Placement {
public:
    explicit Placement(const Graph& graph);

    // Whether `to` lies right after `from`.
    bool falls_into(BlockId from, BlockId to) const { return follower_[from] == to; }
    std::optional<BlockId> follower_of(BlockId id) const { return follower_[id]; }
    int start(BlockId id) const { return start_[id]; }
    int exit_address(BlockId id) const { return start_[id] + code_size_[id]; }
    int end(BlockId id) const { return exit_address(id) + exit_size(id, true); }
    // Whether what lies right after it must stay there.
    bool runs_on(BlockId id) const;
    static bool is_in_reach(int distance);
    // Whether a branch that ends `from` can go to that address of its bank.
    bool reaches(BlockId from, int address) const { return is_in_reach(address - exit_address(from)); }

private:
    int exit_size(BlockId id, bool is_measured) const;

    const Graph& graph_;
    ByBlock<std::optional<BlockId>> follower_;
    ByBlock<int> code_size_;
    ByBlock<int> start_;
};

}  // namespace woodgrain::compiler::opt
