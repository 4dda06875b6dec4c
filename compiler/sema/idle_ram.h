// What kernels ask of a program, to prove that bytes of their RAM maps are idle.
#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

// Of the bytes that score bars and minikernels share. `bar_bytes` are those that the bars take.
std::vector<std::string> idle_status_bytes(const Analysis& program, const std::vector<std::string>& bar_bytes,
                                           const std::vector<std::string>& others);

// Whether a statement may read or write this row of the playfield, or one below it.
bool may_reach_playfield_row(const Analysis& program, int row);

}  // namespace woodgrain::compiler
