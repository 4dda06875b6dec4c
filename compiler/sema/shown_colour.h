// The one way from a colour as the program has it to the value that the TIA gets. The two differ only in a build for
// another TV than the program's, and whatever puts a colour in the ROM or in a register sends it through here, once.
// Art is matched against the program's own palette, Target::has_pal_colours, first.
#pragma once

#include <cstdint>

#include "compiler/assets/pictures.h"
#include "compiler/sema/value.h"
#include "compiler/targets/target.h"

namespace woodgrain::compiler {

std::uint8_t shown_colour(const Target& target, int written);
// One that only the assembler can work out is left as it is.
Operand shown_colour(const Target& target, const Operand& written);
// A computed one is looked up while the game runs.
Value shown_colour(const Target& target, Value written);
std::vector<assets::Picture> with_shown_colours(const Target& target, std::vector<assets::Picture> pictures);

}  // namespace woodgrain::compiler
