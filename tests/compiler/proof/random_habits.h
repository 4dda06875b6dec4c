// Runs of lines as games have them, all about one variable and a few nearby numbers. Lines that are drawn one by one
// seldom have enough to do with each other for an optimiser to learn from one what it uses in the next.
#pragma once

#include "tests/compiler/proof/random_values.h"

namespace woodgrain::proof {

void add_habit(Dice& dice, RandomValues& values, Block& block);

}  // namespace woodgrain::proof
