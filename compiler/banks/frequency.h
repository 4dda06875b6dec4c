// A guess, from the loops, at how often each block runs.
#pragma once

#include "compiler/banks/rom_names.h"

namespace woodgrain::compiler::banks {

enum class Frequency { once, each_frame, many_times_a_frame };

// By BlockId. A routine runs as often as its busiest caller.
std::vector<Frequency> estimate_frequencies(const ir::Program& program);

}  // namespace woodgrain::compiler::banks
