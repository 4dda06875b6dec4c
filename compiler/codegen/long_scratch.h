// Some routines need three scratch bytes. Where the program leaves fewer, they use its temps, whose values wait on the
// stack meanwhile.
#pragma once

#include <vector>

#include "compiler/codegen/emitter.h"

namespace woodgrain::compiler {

struct Context;

// Only a routine that is called through call_with_long_scratch() may touch the second and the third.
std::vector<Argument> long_scratch(Context& context);

enum class InA { argument, second_scratch_byte };

// Calls the routines in turn. X, Y and the first scratch byte reach the first, and A, X and Y come back from the last.
void call_with_long_scratch(Context& context, const std::vector<ir::BlockId>& routines, InA in_a = InA::argument);

}  // namespace woodgrain::compiler
