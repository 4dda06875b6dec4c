// What the features that work a controller port have in common.
#pragma once

#include <string>
#include <vector>

#include "compiler/codegen/context.h"

namespace woodgrain::compiler {

// For a feature's own routines: `wanted`, unless the kernel leaves no room there.
Bank bank_with_room(const Target& target, Bank wanted);

// Emulators choose a controller by looking for certain instructions, which the optimiser is free to spell otherwise.
// So this puts them in the ROM as a table that nothing reads.
void add_controller_mark(Context& context, Bank bank, const std::string& name, const std::vector<int>& bytes);

}  // namespace woodgrain::compiler
