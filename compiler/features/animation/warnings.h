// What builds, but can't be what the author meant.
#pragma once

#include "compiler/features/animation/usage.h"

namespace woodgrain::compiler::animation {

// An actor that plays but gets no tick, and a handler that leads to `animate` or `drawscreen`.
void warn_about_actors(const Statements& statements, const Library& library, const Usage& usage, Messages& messages);

// For the first actor of a `hits`.
void warn_unless_boxed(const Library& library, const Usage& usage, std::size_t actor, Span where, Messages& messages);

}  // namespace woodgrain::compiler::animation
