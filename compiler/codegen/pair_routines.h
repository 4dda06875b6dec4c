// The steps and routines that two-byte and signed arithmetic is made of.
#pragma once

#include "compiler/codegen/emitter.h"
#include "compiler/sema/value.h"

namespace woodgrain::compiler {

// The lowest byte of a sum, a difference, a mask or a comparison, and then each byte above it.
void start_chain(Emitter& out, Operator op, const Argument& operand);
void continue_chain(Emitter& out, Operator op, const Argument& operand);

// After the `sbc` of two signed values' top bytes. Ends the block.
void branch_on_signed_difference(Emitter& out, ir::BlockId if_at_least, ir::BlockId if_less);

// Prepares Y and X for a signed shift to the right, which by itself would round down.
void round_towards_zero(Emitter& out, int places);

// Turns the 4.4 value in A into an 8.8 one in Y and A.
void widen_4_4(Context& context);

// These answer in Y and X. With `by_byte` they take Y and X, and then A; or else A and the first scratch byte, and
// then Y and X. An unsigned division by a byte leaves its remainder in A.
void multiply_pair(Context& context, bool by_byte);
void divide_pair(Context& context, bool by_byte, Value::Signs signs);

// Where `**` and `//` leave their second result.
Argument remainder_place(Context& context);

}  // namespace woodgrain::compiler
