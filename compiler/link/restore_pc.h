// A return finds its bank in the top three bits of the return address. A Harmony ends CALLFUNCTION by feeding the
// 6507 a jump to $1xxx, which clears those bits of the program counter, so a later jsr would push the wrong bank.
#pragma once

#include "compiler/ir/program.h"

namespace woodgrain::compiler::link {

// Puts a jump to the next instruction before each call that CALLFUNCTION can reach with no jump on the way.
// Any assembly of the program's own is taken to use CALLFUNCTION.
void restore_pc_before_calls(ir::Program& program, const Cartridge& cartridge);

}  // namespace woodgrain::compiler::link
