// Checks `sound`, `instrument` and `music`.
#pragma once

#include "compiler/features/sound/catalogue.h"
#include "compiler/sema/analysis.h"

namespace woodgrain::compiler::sound {

// Mistakes go to the messages. A sound or tune that has one is still listed, with nothing to play.
Catalogue check_declarations(Analysis& analysis);

}  // namespace woodgrain::compiler::sound
