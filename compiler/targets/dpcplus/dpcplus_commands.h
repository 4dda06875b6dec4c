// The DPC+ kernel's one-line statements and its conditions.
#pragma once

#include "compiler/sema/bound.h"

namespace woodgrain::compiler {

void lower_dpc(Context& context, const bound::Plot& plot);
void lower_dpc(Context& context, const bound::ClearPlayfield& clear);
void lower_dpc(Context& context, const bound::ScrollTables& scroll);
void lower_dpc(Context& context, const bound::Transfer& transfer);
void lower_dpc(Context& context, const bound::MoveStack& move);
// As KernelCode::test.
isa::Mnemonic lower_dpc_test(Context& context, const Value& condition);

}  // namespace woodgrain::compiler
