// Setting a sprite's picture is most of a tick's work, and is needless where it can't have changed.
#pragma once

#include "compiler/features/animation/plan.h"

namespace woodgrain::compiler::animation {

// Whether nothing but the engine can change what the cast's sprites show. The cast has its RAM by now.
bool can_keep_pictures(const Plan& plan, const Analysis& analysis);

}  // namespace woodgrain::compiler::animation
