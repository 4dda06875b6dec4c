// A program's kernel, cartridge, variables and routines, with no statements yet.
#pragma once

#include "tests/compiler/proof/dice.h"
#include "tests/compiler/proof/tree.h"

namespace woodgrain::proof {

constexpr int table_size = 16;

Program random_outline(Dice& dice);

}  // namespace woodgrain::proof
