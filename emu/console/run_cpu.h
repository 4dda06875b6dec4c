// The CPU on each of its two buses.
#pragma once

#include "emu/console/board.h"
#include "emu/cpu/alu.h"

namespace woodgrain::emu {

// Runs until the board's deadline: on DirectBus where it can, and otherwise on the board.
void run_to_deadline(Alu& registers, Board& board);

// Runs any one instruction on the board, and gives its opcode.
std::uint8_t run_instruction(Alu& registers, Board& board);

}  // namespace woodgrain::emu
