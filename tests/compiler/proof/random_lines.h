// A section's lines: its loops, tests, blocks and jumps, round statements and habits.
#pragma once

#include "tests/compiler/proof/random_values.h"

namespace woodgrain::proof {

Block random_lines(Dice& dice, const Program& program, RandomValues& values, int section, bool has_assembly);

}  // namespace woodgrain::proof
