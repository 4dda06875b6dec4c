// A bank switch spoils the registers. This finds the jumps and calls that carry a value in one, and so must not cross.
#pragma once

#include "compiler/banks/rom_names.h"
#include "compiler/optimise/op.h"

namespace woodgrain::compiler::banks {

// Of a program as code generation left it. The optimiser's liveness takes assembly and the kernel to read every
// register; here they read only what their own statement has loaded.
class RegisterUse {
public:
    explicit RegisterUse(const ir::Program& program);

    bool must_stay_near(ir::BlockId from, ir::BlockId to) const;
    bool takes_registers(ir::BlockId routine) const { return at_start_[index_of(routine)] != opt::Registers::none; }
    // What any of its callers needs once it has returned.
    opt::Registers needed_after(ir::BlockId routine) const { return after_return_[index_of(routine)]; }

private:
    opt::Registers step_back(ir::BlockId id);

    const ir::Program& program_;
    const std::vector<opt::Registers> untouched_;  // the index registers that may last from a block to its return
    std::vector<opt::Registers> at_start_;
    std::vector<opt::Registers> after_return_;
};

}  // namespace woodgrain::compiler::banks
