// Which frames can be in use at once. It follows every way that control can go: calls, jumps, gosubs, handlers and
// `vblank`. On the way it reports recursion, and jumps into or out of a routine.
#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

struct CallGraph {
    std::vector<const Frame*> frames;        // those that have variables, callers first
    std::vector<std::vector<bool>> reaches;  // by frame: the frames that it can lead to

    bool overlap(std::size_t a, std::size_t b) const { return a == b || reaches[a][b] || reaches[b][a]; }
};

CallGraph make_call_graph(Analysis& analysis);

}  // namespace woodgrain::compiler
