// Rewrites every jump, call and return that crosses banks into code that stays within one.
//
// A far jump loads its destination and goes to the switching code that ends every bank; all jumps and calls from one
// bank to one place share that stub. A kernel routine needs its registers, so it has a gate instead.
#pragma once

#include "compiler/link/bank_ends.h"
#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler::link {

// Gives the gates that the program now uses.
std::vector<Gate> lower_far_calls(ir::Program& program, const CheckedProgram& checked);

// The label by which code refers to a block.
std::string label_of(const ir::Program& program, ir::BlockId id, bool avoids_local_labels);

// A `subroutine` in the program's assembly hides the labels with a dot on either side of it from each other.
bool assembly_splits_local_labels(const CheckedProgram& checked);

}  // namespace woodgrain::compiler::link
