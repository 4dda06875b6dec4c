// Ten coloured players and a fine playfield, drawn with the help of a Harmony cartridge's ARM.
#pragma once

#include "compiler/targets/kernel.h"

namespace woodgrain::compiler {

const Kernel& dpc_plus_kernel();

// For that kernel's own use.
std::unique_ptr<KernelCode> make_dpc_plus_code(Context& context);

}  // namespace woodgrain::compiler
