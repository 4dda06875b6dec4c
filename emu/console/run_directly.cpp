#include "emu/console/direct_bus.h"
#include "emu/console/run_cpu.h"
#include "emu/cpu/cpu.h"

namespace woodgrain::emu {

void run_directly(Alu& registers, Board& board) {
    DirectBus bus(board);
    Cpu cpu(registers, bus);
    while (bus.begin_instruction(cpu.state().pc)) cpu.step();
    bus.hand_back();
    registers = cpu.state();
}

}  // namespace woodgrain::emu
