// The code of `play` and `stop`, for sounds and tunes that have been laid out.
#pragma once

#include "compiler/codegen/context.h"
#include "compiler/features/sound/layout.h"

namespace woodgrain::compiler::sound {

void play(Context& context, const Layout& layout, const Effect& effect);
void play(Context& context, const Layout& layout, const Tune& tune);
void stop(Context& context, const Layout& layout, const Effect& effect);
void stop(Context& context, const Layout& layout, const Tune& tune);

}  // namespace woodgrain::compiler::sound
