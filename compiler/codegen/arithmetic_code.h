// Multiplying, dividing and rand: the work that a 6502 has no instruction for.
#pragma once

#include "compiler/sema/value.h"

namespace woodgrain::compiler {

struct Context;

// *, /, ** and //
bool is_scaling(Operator op);
// Multiplying or dividing by a power of two, which needs no scratch byte.
bool is_shift(const Value& scaling);

void load_scaled(Context& context, const Value& scaling);

// Loads X, and gives the operand that holds 1 << number.
Argument bit_mask_argument(Context& context, const Value& mask);

// Leaves the new number in A.
void step_rand(Context& context);

}  // namespace woodgrain::compiler
