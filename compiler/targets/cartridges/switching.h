// The code that changes banks. The bank changes under it, so it lies at the same place in every one.
#pragma once

#include "compiler/isa/operand.h"
#include "compiler/targets/cartridges/cartridge.h"

namespace woodgrain::compiler {

struct SwitchingInstruction {
    isa::Mnemonic mnemonic = isa::Mnemonic::nop;
    Argument argument;
    std::string_view label;
    std::string_view comment;

    int size() const { return isa::size_of(argument.mode); }
};

// Selects `bank`, and keeps the registers and flags.
SwitchingInstruction select_bank(Bank bank);

// `wg_far_jump` and `BS_return`. For the program's own assembly, `BS_jsr` too, and the return keeps X and Y as well
// as A, as batari Basic's does.
std::vector<SwitchingInstruction> switching_code(const Cartridge& cartridge, bool serves_assembly);

}  // namespace woodgrain::compiler
