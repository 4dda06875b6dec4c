// Two players over a playfield in RAM.
#pragma once

#include "compiler/targets/kernel.h"

namespace woodgrain::compiler {

const Kernel& standard_kernel();

// The playfield's last row shows only when it scrolls, so it is idle unless a statement may read or write it.
bool is_last_row_idle(const Analysis& program);

// For that kernel's own use.
std::unique_ptr<KernelCode> make_standard_code(Context& context);

}  // namespace woodgrain::compiler
