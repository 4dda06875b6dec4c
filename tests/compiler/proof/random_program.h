// The same seed always gives the same program, and every statement that it runs has a meaning.
#pragma once

#include <cstdint>
#include <vector>

#include "tests/compiler/proof/tree.h"

namespace woodgrain::proof {

Program random_program(std::uint32_t seed);

// Each before those inside it. Labels are left out, as jumps need them.
std::vector<Statement*> removable_statements(Program& program);

}  // namespace woodgrain::proof
