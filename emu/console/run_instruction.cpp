#include "emu/console/run_cpu.h"
#include "emu/cpu/cpu.h"

namespace woodgrain::emu {

void run_instruction(Alu& registers, Board& board) {
    Cpu cpu(registers, board);
    cpu.step();
    registers = cpu.state();
}

}  // namespace woodgrain::emu
