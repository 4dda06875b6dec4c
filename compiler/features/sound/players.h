// The code that moves sounds and tunes on by a frame.
#pragma once

#include "compiler/codegen/context.h"
#include "compiler/features/sound/layout.h"

namespace woodgrain::compiler::sound {

// Gives the routine to call before each frame. What was declared above every `bank` line goes in `usual_bank`.
// Something must be played.
ir::BlockId write_players(Context& context, const Layout& layout, Bank usual_bank);

}  // namespace woodgrain::compiler::sound
