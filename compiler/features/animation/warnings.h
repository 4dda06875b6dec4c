// What builds, but can't be what the author meant.
#pragma once

#include "compiler/features/animation/usage.h"

namespace woodgrain::compiler::animation {

// An actor that plays but gets no tick, and a handler that leads to `animate` or `drawscreen`.
void warn_about_actors(const Statements& statements, const Library& library, const Usage& usage, Messages& messages);

}  // namespace woodgrain::compiler::animation
