// Chooses the code that may be made slower in order to make it smaller.
#pragma once

#include "compiler/optimise/graph.h"

namespace woodgrain::compiler::opt {

// Sets Code::may_slow in this percentage of the program's bytes, those that seem to run least often. Code that races
// the beam is never chosen.
void choose_cold_code(Graph& graph, int percent);

}  // namespace woodgrain::compiler::opt
