// The code that moves a tune on by a frame, and the tables that it reads.
#pragma once

#include "compiler/codegen/context.h"
#include "compiler/features/sound/layout.h"

namespace woodgrain::compiler::sound {

// For one of the layout's sets. The code ends with a return.
void write_album_player(Context& context, const Layout& layout, std::size_t set);

// A voice that a sound has taken is left to it. X is kept.
void silence_voice(Context& context, const Layout& layout, std::size_t voice);

}  // namespace woodgrain::compiler::sound
