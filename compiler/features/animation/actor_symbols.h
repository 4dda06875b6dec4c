// What the assembly, the debugger and tests know actors by.
#pragma once

#include "compiler/features/animation/plan.h"
#include "support/readout.h"

namespace woodgrain::compiler::animation {

// Defines `wg_actor_NAME_FIELD` for each byte or row of bytes, and has an array's indexes checked as the game runs.
void name_actor_bytes(const Plan& plan, ir::Program& program);

// Every property and mark of every actor in the cast.
Readouts list_readouts(const Plan& plan);

}  // namespace woodgrain::compiler::animation
