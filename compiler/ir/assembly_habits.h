// What a piece of the program's own assembly may do to the code around it, as far as its text shows.
#pragma once

#include <span>

#include "support/source.h"

namespace woodgrain::compiler::ir {

struct AssemblyHabits {
    bool unbalances_stack = false;  // it may end with more or less on the stack than it found
    bool leaves_decimal = false;    // a sed that no cld follows
    bool branches_out = false;      // to a label elsewhere, which must stay within reach
};

AssemblyHabits read_assembly(std::span<const TextLine> lines);

}  // namespace woodgrain::compiler::ir
