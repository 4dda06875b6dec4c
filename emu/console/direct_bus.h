// The CPU's quick way to the board. It runs only instructions that lie wholly in plain ROM, which it then reads
// through a pointer, and it reaches RAM, mapped pages and idle TIA writes without a call. Whatever else an instruction
// touches goes to the board. It keeps its own copy of the clock, so that the compiler can hold that in a register.
#pragma once

#include "emu/console/board.h"
#include "emu/cpu/inline.h"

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

class DirectBus {
public:
    WOODGRAIN_INLINE explicit DirectBus(Board& board)
        : board_(board), pages_(board.cartridge->pages()), now_(board.now), data_bus_(board.data_bus) {}

    // Returns false if the run is over, or the instruction is not one for this bus.
    WOODGRAIN_INLINE bool begin_instruction(Address pc) {
        if (now_ >= board_.deadline) [[unlikely]] {
            return false;
        }
        code_ = direct_code(pages_, pc);
        return code_ != nullptr;
    }
    // Must follow the last instruction.
    WOODGRAIN_INLINE Board& hand_back() {
        board_.now = now_;
        board_.data_bus = data_bus_;
        return board_;
    }

    WOODGRAIN_INLINE std::uint8_t fetch(Address /*address*/) { return carry(*code_++); }
    WOODGRAIN_INLINE std::uint8_t read(Address address) {
        if (const std::uint8_t* byte = plain(address)) [[likely]] {
            return carry(*byte);
        }
        return carry(hand_back().read(address));
    }
    WOODGRAIN_INLINE std::uint8_t poll(Address address, Address pc) {
        if (const std::uint8_t* byte = plain(address)) [[likely]] {
            return carry(*byte);
        }
        data_bus_ = hand_back().poll(address, pc);
        now_ = board_.now;
        return data_bus_;
    }
    WOODGRAIN_INLINE void touch(Address address) {
        if (is_tia(address) && tia::Tia::selects_collisions(address)) {
            ++now_.count;
        } else {
            read(address);
        }
    }
    WOODGRAIN_INLINE void write(Address address, std::uint8_t value) {
        if (is_ram(address)) {
            board_.ram[address % board_.ram.size()] = value;
        } else if (!is_tia(address) || !board_.tia.ignores(tia::Tia::register_at(address), value)) {
            board_.now = now_;
            board_.write(address, value);
        }
        carry(value);
    }
    WOODGRAIN_INLINE void await_ready() {
        if (now_ < board_.ready) now_ = board_.ready;
    }
    WOODGRAIN_INLINE void jam() { board_.jam(); }

private:
    WOODGRAIN_INLINE std::uint8_t carry(std::uint8_t value) {
        ++now_.count;
        return data_bus_ = value;
    }
    // The byte at an address, if reading it has no effect; otherwise null.
    WOODGRAIN_INLINE const std::uint8_t* plain(Address address) const {
        if (is_ram(address)) return &board_.ram[address % board_.ram.size()];
        if (!is_cartridge(address)) return nullptr;
        const std::uint8_t* const page = pages_[address / Cartridge::page_size % Cartridge::page_count];
        return page != nullptr ? page + address % Cartridge::page_size : nullptr;
    }

    Board& board_;
    const Cartridge::PageMap& pages_;
    const std::uint8_t* code_ = nullptr;
    Cycles now_;
    std::uint8_t data_bus_;
};

}  // namespace woodgrain::emu
