// An array with more members than sprites. Before each frame, every sprite goes to the next member that is shown.
#pragma once

#include "compiler/features/animation/engine/painter.h"

namespace woodgrain::compiler::animation {

void deal_sprites(Workbench& bench, Painter& painter);
// For an array that never plays, whose pictures are the program's own.
void deal_sprites(Context& context, const Plan& plan);

}  // namespace woodgrain::compiler::animation
