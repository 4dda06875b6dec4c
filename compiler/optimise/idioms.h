// Shorter or quicker ways to do what the next few instructions do, given what is known and what is needed.
#pragma once

#include <span>

#include "compiler/optimise/knowledge.h"

namespace woodgrain::compiler::opt {

struct Site {
    Graph& graph;
    const Knowledge& known;
    std::span<const Op> ops;      // the rest of the block
    std::span<const Parts> free;  // after each of those, what may be left with any value
    ir::Exit& exit;
    Parts free_after_exit;

    // Past the end, an op that matches nothing.
    const Op& operator[](std::size_t i) const;
    bool may_spoil(std::size_t after, Parts parts) const { return includes(free[after], parts); }
    // Whether that op is the last, and nothing but the exit needs the flags and these registers from it.
    bool only_decides_branch(std::size_t i, Parts registers) const;
};

// Takes the place of the first `count` ops.
struct Replacement {
    std::size_t count = 0;
    std::vector<Op> ops;
};

// May change the condition of the site's exit to suit.
std::optional<Replacement> find_idiom(const Site& site);

}  // namespace woodgrain::compiler::opt
