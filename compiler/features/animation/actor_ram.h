// Finds each actor's bytes: those after `using`, or the `autodim` pool's, or letters that the program never touches.
#pragma once

#include "compiler/features/animation/plan.h"

namespace woodgrain::compiler::animation {

// Fills in `plan.states`.
// False after a mistake.
bool find_ram(Plan& plan, Analysis& analysis);

}  // namespace woodgrain::compiler::animation
