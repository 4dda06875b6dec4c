// The CPU on each of its two buses. Each is compiled in a file of its own, as each is a whole 6507 inlined.
#pragma once

#include "emu/console/board.h"
#include "emu/cpu/alu.h"

namespace woodgrain::emu {

// Runs until the board's deadline, or until an instruction is not in plain ROM. Needs `allows_direct_bus`.
void run_directly(Alu& registers, Board& board);

// Runs any one instruction.
void run_instruction(Alu& registers, Board& board);

}  // namespace woodgrain::emu
