// Writes a tree out as batari Basic.
#pragma once

#include <string>

#include "tests/compiler/proof/tree.h"

namespace woodgrain::proof {

std::string source_text(const Program& program);

// "a", "var3", "r012"...
std::string cell_name(int cell);

}  // namespace woodgrain::proof
