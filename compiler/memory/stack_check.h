// How deep the program's gosubs go, against the ten bytes of stack that lie above its variables.
#pragma once

#include "compiler/ir/program.h"

namespace woodgrain::compiler {

struct DeepestStack {
    int bytes = 0;
    int bytes_at_drawscreen = 0;
    bool is_unbounded = false;  // recursion, or a gosub that is never returned from
    bool is_least = false;      // assembly may add to it
    std::vector<Span> calls;    // the gosubs open at the deepest point, outermost first
};

DeepestStack find_deepest_stack(const ir::Program& program);

}  // namespace woodgrain::compiler
