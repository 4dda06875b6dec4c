// The author can't see the calls of the compiler's own routines, such as the one that adds to the score. Where the
// stack has no room for one, or may have none, a short routine is copied in place of its call.
#pragma once

#include "compiler/lower/stack_room.h"

namespace woodgrain::compiler::lower {

void inline_leaves(ir::Program& program, const StackRoom& room);

}  // namespace woodgrain::compiler::lower
