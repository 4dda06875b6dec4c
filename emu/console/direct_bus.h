// The CPU's quick way to the board, for one instruction in plain code. It calls nothing and changes nothing: it reads
// RAM and mapped pages, counts cycles, and keeps a note of the writes for its owner to make. If the instruction needs
// anything more the bus gives up, and the instruction can be run afresh on the board.
#pragma once

#include "emu/console/board.h"

namespace woodgrain::emu {

class DirectBus {
public:
    struct Write {
        Address address = 0;
        std::uint8_t value = 0;
    };

    // `code` is the instruction, whose opcode counts as fetched.
    WOODGRAIN_INLINE DirectBus(const Board& board, const std::uint8_t* code, std::uint8_t opcode)
        : board_(board), code_(code), data_bus_(opcode), last_rom_byte_(opcode) {}

    WOODGRAIN_INLINE bool has_given_up() const { return has_given_up_; }
    WOODGRAIN_INLINE int cycles() const { return cycles_; }
    WOODGRAIN_INLINE std::uint8_t data_bus() const { return data_bus_; }
    // After LDA #'s opcode, fast fetch may replace the next byte from the cartridge.
    WOODGRAIN_INLINE std::uint8_t last_rom_byte() const { return last_rom_byte_; }
    // No common opcode makes more than two.
    WOODGRAIN_INLINE int write_count() const { return write_count_; }
    WOODGRAIN_INLINE Write last_write() const { return last_write_; }
    WOODGRAIN_INLINE Write earlier_write() const { return earlier_write_; }

    WOODGRAIN_INLINE std::uint8_t fetch(Address /*address*/) { return read_rom(*++code_); }
    WOODGRAIN_INLINE std::uint8_t read(Address address) {
        if (is_ram(address)) [[likely]] {
            return carry(board_.ram[address % board_.ram.size()]);
        }
        const std::uint8_t* const byte = is_cartridge(address) ? board_.cartridge.direct(address) : nullptr;
        if (byte != nullptr) [[likely]] {
            return read_rom(*byte);
        }
        has_given_up_ = true;
        return carry(0);
    }
    WOODGRAIN_INLINE std::uint8_t poll(Address address, Address /*pc*/) { return read(address); }
    WOODGRAIN_INLINE void touch(Address address) {
        if (is_tia(address) && board_.tia.ignores_read(address)) {
            ++cycles_;
        } else {
            read(address);
        }
    }
    WOODGRAIN_INLINE void write(Address address, std::uint8_t value) {
        earlier_write_ = last_write_;
        last_write_ = {address, carry(value)};
        ++write_count_;
    }
    WOODGRAIN_INLINE void await_ready() {}

private:
    WOODGRAIN_INLINE std::uint8_t carry(std::uint8_t value) {
        ++cycles_;
        return data_bus_ = value;
    }
    WOODGRAIN_INLINE std::uint8_t read_rom(std::uint8_t byte) {
        if (last_rom_byte_ == Board::lda_immediate && byte < board_.cartridge->fast_fetch_limit()) [[unlikely]] {
            has_given_up_ = true;
        }
        last_rom_byte_ = byte;
        return carry(byte);
    }

    const Board& board_;
    const std::uint8_t* code_;  // the byte last fetched
    int cycles_ = 1;
    std::uint8_t data_bus_;
    std::uint8_t last_rom_byte_;
    bool has_given_up_ = false;
    int write_count_ = 0;
    Write last_write_;
    Write earlier_write_;
};

}  // namespace woodgrain::emu
