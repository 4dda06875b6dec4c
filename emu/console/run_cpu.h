// The CPU on each of its buses. Each is compiled in a file of its own, as each is a whole 6507 inlined.
#pragma once

#include "emu/console/board.h"
#include "emu/cpu/alu.h"

namespace woodgrain::emu {

// The instruction at `pc`, if the three bytes there are plain and side by side; otherwise null.
WOODGRAIN_INLINE const std::uint8_t* direct_code(const Cartridge::PageMap& pages, Address pc) {
    constexpr std::size_t longest = 3;
    if (!is_cartridge(pc)) [[unlikely]] {
        return nullptr;
    }
    const std::size_t index = pc / Cartridge::page_size % Cartridge::page_count;
    const std::size_t offset = pc % Cartridge::page_size;
    const std::uint8_t* const page = pages[index];
    if (page == nullptr) [[unlikely]] {
        return nullptr;
    }
    if (offset + longest > Cartridge::page_size) [[unlikely]] {
        if (index + 1 == Cartridge::page_count || pages[index + 1] != page + Cartridge::page_size) return nullptr;
    }
    return page + offset;
}

// These run until the board's deadline, or until an instruction is not in plain ROM. The cartridge must not watch
// low addresses.
void run_directly(Alu& registers, Board& board);
void run_with_fast_fetch(Alu& registers, Board& board);

// Runs any one instruction, and gives its opcode.
std::uint8_t run_instruction(Alu& registers, Board& board);

// Runs the rest of an instruction whose opcode has been fetched, and declined by Cpu::execute_common.
void finish_rare_instruction(Alu& registers, Board& board, std::uint8_t opcode);

}  // namespace woodgrain::emu
