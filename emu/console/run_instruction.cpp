#include "emu/console/run_cpu.h"
#include "emu/cpu/cpu.h"

namespace woodgrain::emu {

std::uint8_t run_instruction(Alu& registers, Board& board) {
    board.instruction = registers.pc;
    Cpu<Board&> cpu(registers, board);
    const std::uint8_t opcode = cpu.fetch_opcode();
    const bool done = cpu.execute_common(opcode);
    registers = cpu.state();
    if (!done) finish_rare_instruction(registers, board, opcode);
    return opcode;
}

void finish_rare_instruction(Alu& registers, Board& board, std::uint8_t opcode) {
    Cpu<Board&> cpu(registers, board);
    cpu.execute_rare(opcode);
    registers = cpu.state();
}

}  // namespace woodgrain::emu
