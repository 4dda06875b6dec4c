// The statements that only set or clear an actor's flags: `stop`, `pause`, `hide`, their opposites, and the flips.
// They need no engine, so they serve an actor that never plays too.
#pragma once

#include "compiler/codegen/context.h"
#include "compiler/features/animation/plan.h"

namespace woodgrain::compiler::animation {

enum class Switch { paused, hidden, flip_x, flip_y };

// Does nothing if the program never turns it on. Each works the member's index out just once.
void set_switch(Context& context, const Plan& plan, const Member& member, Switch which, const Value& is_on);
void stop(Context& context, const Plan& plan, const Member& member);

}  // namespace woodgrain::compiler::animation
