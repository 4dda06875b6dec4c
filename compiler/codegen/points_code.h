// Where binary numbers meet the score's packed digits.
#pragma once

#include "compiler/sema/bound.h"

namespace woodgrain::compiler {

void add_points(Context& context, const bound::AddPoints& points);
void multiply_score(Context& context, const bound::MultiplyScore& product);
// Leaves 0, 1 or 2 in A, as the score is less than the value's pair, the same or greater.
void load_score_order(Context& context, const Value& order);

}  // namespace woodgrain::compiler
