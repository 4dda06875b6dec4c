#include "emu/console/run_cpu.h"
#include "emu/cpu/cpu.h"

namespace woodgrain::emu {

std::uint8_t run_instruction(Alu& registers, Board& board) {
    board.instruction = registers.pc;
    Cpu<Board&> cpu(registers, board);
    const std::uint8_t opcode = cpu.fetch_opcode();
    if (!cpu.execute_common(opcode)) cpu.execute_rare(opcode);
    registers = cpu.state();
    return opcode;
}

}  // namespace woodgrain::emu
