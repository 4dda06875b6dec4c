// A routine that takes or gives values in registers can't be called across banks, so each bank that calls it gets a
// copy: of all of it, or just of the opening that puts its arguments away. So do the compiler's own short routines.
#pragma once

#include "compiler/banks/registers.h"

namespace woodgrain::compiler::banks {

struct Helper {
    std::set<ir::BlockId> blocks;
    bool can_be_copied = true;  // or else its callers must share its bank
};

// By the block that is called.
using Helpers = std::map<ir::BlockId, Helper>;

Helpers find_helpers(const ir::Program& program, const RegisterUse& registers);

// Once the blocks for which `is_placed` holds have their banks. The first bank to need any other block takes it.
void copy_helpers_to_callers(ir::Program& program, const Helpers& helpers, std::vector<bool> is_placed);

}  // namespace woodgrain::compiler::banks
