// The CPU's quick way to the board. It runs only instructions that lie wholly in plain ROM, which it then reads
// through a pointer, and it reaches RAM, mapped pages and idle TIA writes without a call. Whatever else an instruction
// touches goes to the board. It keeps its own copy of the clock, so that the compiler can hold that in a register.
#pragma once

#include "emu/console/run_cpu.h"
#include "emu/cpu/cpu.h"

namespace woodgrain::emu {

// Fast fetch (see Cartridge) looks at every byte that comes from the cartridge, so it has a bus of its own.
template <bool fast_fetch>
class DirectBus {
public:
    WOODGRAIN_INLINE explicit DirectBus(Board& board)
        : board_(board), pages_(board.cartridge->pages()), now_(board.now), data_bus_(board.data_bus) {}

    // Returns false if the run is over, or the instruction is not one for this bus.
    WOODGRAIN_INLINE bool begin_instruction(Address pc) {
        if (now_.count >= board_.deadline.count) [[unlikely]] {
            return false;
        }
        instruction_ = pc;
        code_ = direct_code(pages_, pc);
        return code_ != nullptr;
    }
    // Must follow the last instruction.
    WOODGRAIN_INLINE Board& hand_back() {
        board_.instruction = instruction_;
        board_.now = now_;
        board_.data_bus = data_bus_;
        return board_;
    }

    WOODGRAIN_INLINE std::uint8_t fetch(Address /*address*/) { return read_rom(*code_++); }
    WOODGRAIN_INLINE std::uint8_t read(Address address) {
        if (is_ram(address)) return carry(board_.ram[address % board_.ram.size()]);
        if (const std::uint8_t* page = mapped_page(address)) [[likely]] {
            return read_rom(page[address % Cartridge::page_size]);
        }
        hand_back().read(address);
        return take_over();
    }
    WOODGRAIN_INLINE std::uint8_t poll(Address address, Address pc) {
        if (!is_timer(address)) return read(address);
        hand_back().poll(address, pc);
        return take_over();
    }
    WOODGRAIN_INLINE void touch(Address address) {
        if (is_tia(address) && tia::Tia::selects_collisions(address)) {
            ++now_.count;
        } else if (is_cartridge(address) && mapped_page(address) == nullptr) {
            hand_back().touch(address);
            take_over();
        } else {
            read(address);
        }
    }
    WOODGRAIN_INLINE void write(Address address, std::uint8_t value) {
        if (is_ram(address)) {
            board_.ram[address % board_.ram.size()] = value;
        } else if (!is_tia(address)) {
            board_.instruction = instruction_;
            board_.now = now_;
            board_.write(address, value);
        } else if (const tia::Register reg = tia::Tia::register_at(address); !board_.tia.ignores(reg, value)) {
            board_.write_tia(reg, value, now_ + Cycles{1});
        }
        carry(value);
    }
    WOODGRAIN_INLINE void await_ready() {
        if (now_.count < board_.ready.count) now_ = board_.ready;
    }

private:
    WOODGRAIN_INLINE std::uint8_t carry(std::uint8_t value) {
        ++now_.count;
        return data_bus_ = value;
    }
    WOODGRAIN_INLINE std::uint8_t read_rom(std::uint8_t byte) {
        if constexpr (fast_fetch) {
            if (byte < board_.redirect_below || byte == Board::lda_immediate) [[unlikely]] {
                return carry(board_.fast_fetch(byte, now_ + Cycles{1}));
            }
            board_.redirect_below = 0;
        }
        return carry(byte);
    }
    WOODGRAIN_INLINE const std::uint8_t* mapped_page(Address address) const {
        return is_cartridge(address) ? pages_[address / Cartridge::page_size % Cartridge::page_count] : nullptr;
    }
    // After the board has made a read.
    WOODGRAIN_INLINE std::uint8_t take_over() {
        now_ = board_.now;
        return data_bus_ = board_.data_bus;
    }

    Board& board_;
    const Cartridge::PageMap& pages_;
    const std::uint8_t* code_ = nullptr;
    Cycles now_;
    Address instruction_ = 0;
    std::uint8_t data_bus_;
};

template <bool fast_fetch>
WOODGRAIN_INLINE void run_on_direct_bus(Alu& registers, Board& board) {
    Cpu cpu(registers, DirectBus<fast_fetch>(board));
    int rare_opcode = -1;
    while (cpu.bus().begin_instruction(cpu.state().pc)) {
        if (const std::uint8_t opcode = cpu.fetch_opcode(); !cpu.execute_common(opcode)) {
            rare_opcode = opcode;
            break;
        }
    }
    cpu.bus().hand_back();
    registers = cpu.state();
    if (rare_opcode >= 0) finish_rare_instruction(registers, board, low_byte(rare_opcode));
}

}  // namespace woodgrain::emu
