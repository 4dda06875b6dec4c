// Multiplying, dividing and rand: the work that a 6502 has no instruction for.
#pragma once

#include "compiler/ir/checks.h"
#include "compiler/sema/value.h"

namespace woodgrain::compiler {

struct Context;

// *, /, %, ** and //
bool is_scaling(Operator op);
// Multiplying or dividing by a power of two, which needs no scratch byte.
bool is_shift(const Value& scaling);

void load_scaled(Context& context, const Value& scaling);
// Rounds towards zero, so a remainder has the dividend's sign.
void load_signed_quotient(Context& context, const Value& division);
// For a routine that divides by Y.
ir::Limit divisor_in_y();

// Loads X, and gives the operand that holds 1 << number.
Argument bit_mask_argument(Context& context, const Value& mask);

// Leaves the new number in A.
void step_rand(Context& context);
// Of the cartridge's generator.
void seed_rand(Context& context, const Value& seed);

}  // namespace woodgrain::compiler
