// Two players over a playfield in RAM.
#pragma once

#include "compiler/targets/kernel.h"

namespace woodgrain::compiler {

const Kernel& standard_kernel();

// For that kernel's own use.
std::unique_ptr<KernelCode> make_standard_code(Context& context);

}  // namespace woodgrain::compiler
