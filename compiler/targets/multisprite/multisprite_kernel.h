// Six players over a mirrored playfield in ROM.
#pragma once

#include "compiler/targets/kernel.h"

namespace woodgrain::compiler {

const Kernel& multisprite_kernel();

// For that kernel's own use.
std::unique_ptr<KernelCode> make_multisprite_code(Context& context);

}  // namespace woodgrain::compiler
