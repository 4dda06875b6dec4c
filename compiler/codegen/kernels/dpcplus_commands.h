// The DPC+ kernel's one-line statements and its conditions. Mistakes are thrown as InputError.
#pragma once

#include "compiler/sema/value.h"

namespace woodgrain::compiler {

struct Context;

void lower_dpc_command(Context& context, const ast::Command& command);
// As KernelCode::test.
isa::Mnemonic lower_dpc_test(Context& context, const Value& condition);

}  // namespace woodgrain::compiler
