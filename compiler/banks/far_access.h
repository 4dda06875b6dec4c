// Reads and calls that must reach into another bank with their registers intact go through trampolines.
#pragma once

#include "compiler/banks/aims.h"
#include "compiler/sema/messages.h"

namespace woodgrain::compiler::banks {

// After optimising, since the optimiser may take a read of ROM for what it is.
void add_trampolines(ir::Program& program, const CheckedProgram& checked, std::map<Bank, PointerTargets> aims);

// In a layout of the author's own, names each line at which batari Basic would stay in the wrong bank.
void warn_of_far_accesses(const ir::Program& program, const CheckedProgram& checked, const PointerTargets& pointers,
                          Messages& messages);

}  // namespace woodgrain::compiler::banks
