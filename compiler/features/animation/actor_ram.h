// Finds each actor's bytes: those after `using`, or the `autodim` pool's, or letters that the program never touches.
#pragma once

#include "compiler/features/animation/plan.h"

namespace woodgrain::compiler::animation {

// Fills in `plan.states`.
void find_ram(Plan& plan, CheckedProgram& checked, Messages& messages);

}  // namespace woodgrain::compiler::animation
