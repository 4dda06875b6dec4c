// Optimises and links a program until it fits its banks. Only a link shows how full they are, so this may take several.
#pragma once

#include <functional>

#include "compiler/link/linker.h"

namespace woodgrain::compiler {

struct FittedProgram {
    ir::Program program;  // optimised, as it went to the linker
    std::optional<link::Image> image;
    int excess = 0;      // the bytes by which its banks are too full
    std::string layout;  // for the report, if the banks were not the author's choice
    MemoryModel memory;  // with the bytes that its calls took
};

// `optimise` is given each layout that is tried. Mistakes go to the messages.
FittedProgram fit_program(ir::Program program, const CheckedProgram& checked, const link::LinkOptions& options,
                          const std::function<void(ir::Program&)>& optimise, Messages& messages);

}  // namespace woodgrain::compiler
