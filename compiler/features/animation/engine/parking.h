// A hidden actor's sprites are parked off the screen just while the kernel runs, so the program never sees them move.
#pragma once

#include "compiler/codegen/context.h"
#include "compiler/features/animation/plan.h"

namespace woodgrain::compiler::animation {

bool needs_parking(const std::vector<Plan>& plans);
// These call a routine in the bank in hand.
void park_hidden_actors(Context& context, const std::vector<Plan>& plans);
void restore_hidden_actors(Context& context, const std::vector<Plan>& plans);

}  // namespace woodgrain::compiler::animation
