#pragma once

#include "compiler/driver/compiler.h"
#include "compiler/link/linker.h"

namespace woodgrain::compiler {

// Moves the ROM and its texts into the result, with the maps that debuggers, tests and the profiler use.
void describe_image(link::Image& image, const CheckedProgram& checked, Result& result);

}  // namespace woodgrain::compiler
