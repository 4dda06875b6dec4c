// Threaded code. Each opcode has a small function that ends by calling the next instruction's, and an optimising
// compiler makes that call a jump. So the host predicts each opcode's successor apart from the others', and the place
// in the code and the clock stay in its registers. Whatever may switch a bank or end the run also ends the chain.
#include <algorithm>
#include <utility>

#include "emu/console/direct_bus.h"
#include "emu/console/run_cpu.h"
#include "emu/cpu/cpu.h"

namespace woodgrain::emu {

namespace {

// Where the calls stay calls, as in WebAssembly or a debug build, this bounds the depth of the stack.
constexpr Cycles longest_chain{512};

// What stays in memory. The links pass on the rest: `code`, the next instruction, and the cycles `left` until `end`.
struct Chain {
    Alu registers;  // the PC is set only when the chain ends
    Board& board;
    Cartridge& cartridge;
    PlainCode plain;
    const std::uint8_t* code_end;  // no instruction may start from here on
    Address origin;                // of the plain code, in the mirror that the CPU last jumped to
    Cycles end;

    WOODGRAIN_INLINE Address pc_at(const std::uint8_t* code) const {
        return static_cast<Address>(origin + (code - plain.bytes));
    }
    WOODGRAIN_INLINE Cycles time_at(std::int64_t left) const { return {end.count - left}; }
    // The address must be in the plain code.
    WOODGRAIN_INLINE const std::uint8_t* jump_to(Address pc) {
        const unsigned offset = plain.offset_of(pc);
        origin = static_cast<Address>(pc - offset);
        return plain.bytes + offset;
    }
};

// Gives false if the chain has stopped at an instruction that needs the board.
using Link = bool (*)(Chain& chain, const std::uint8_t* code, std::int64_t left);
extern const std::array<Link, 256> links;

// All but the PC, and one by one, so that the compiler drops those that an opcode leaves alone.
WOODGRAIN_INLINE void copy_registers(const Alu& from, Alu& to) {
    to.a = from.a;
    to.x = from.x;
    to.y = from.y;
    to.s = from.s;
    to.result = from.result;
    to.carry = from.carry;
    to.overflow = from.overflow;
    to.decimal = from.decimal;
    to.interrupts_off = from.interrupts_off;
}

[[gnu::cold, gnu::noinline]] bool leave_to_board(Chain& chain, const std::uint8_t* code, std::int64_t left) {
    chain.registers.pc = chain.pc_at(code);
    chain.board.now = chain.time_at(left);
    return false;
}

[[gnu::cold, gnu::noinline]] bool end_chain(Chain& chain, const std::uint8_t* code, std::int64_t left,
                                            std::uint8_t data_bus, std::uint8_t last_rom_byte) {
    leave_to_board(chain, code, left);
    chain.board.data_bus = data_bus;
    chain.board.redirect_below = last_rom_byte == Board::lda_immediate ? chain.cartridge.fast_fetch_limit() : 0;
    return true;
}

// Goes on to the instruction at `code`, or ends the chain there.
WOODGRAIN_INLINE bool go_on(Chain& chain, const std::uint8_t* code, std::int64_t left, std::uint8_t data_bus,
                            std::uint8_t last_rom_byte = 0) {
    if (left <= 0 || code >= chain.code_end ||
        (last_rom_byte == Board::lda_immediate && *code < chain.cartridge.fast_fetch_limit())) {
        return end_chain(chain, code, left, data_bus, last_rom_byte);
    }
    return links[*code](chain, code, left);
}

// The functions that finish an instruction take `code` and `left` as they will be after it. They are kept apart from
// the links, which then make no calls and so have none of the host's registers to save.
[[gnu::noinline]] bool finish_tia_write(Chain& chain, const std::uint8_t* code, std::int64_t left, tia::Register reg,
                                        std::uint8_t value) {
    chain.board.tia.write(reg, value, chain.time_at(left));
    if (reg != tia::Register::vsync) return go_on(chain, code, left, value);
    chain.board.stop();
    return end_chain(chain, code, left, value, 0);
}

[[gnu::noinline]] bool finish_wsync(Chain& chain, const std::uint8_t* code, std::int64_t left, std::uint8_t value) {
    return go_on(chain, code, (chain.end - chain.board.tia.next_line_start(chain.time_at(left))).count, value);
}

template <std::uint8_t Alu::*destination>
[[gnu::noinline]] bool finish_register_load(Chain& chain, const std::uint8_t* code, std::int64_t left,
                                            std::uint8_t offset) {
    const std::uint8_t value = chain.cartridge.read(Cartridge::window_start + offset, offset, chain.time_at(left));
    chain.registers.*destination = chain.registers.test(value);
    return go_on(chain, code, left, value);
}

// Where an absolute load puts its byte; null for other opcodes.
constexpr std::uint8_t Alu::*absolute_destination(std::uint8_t opcode) {
    return opcode == 0xAD ? &Alu::a : opcode == 0xAE ? &Alu::x : opcode == 0xAC ? &Alu::y : nullptr;
}

WOODGRAIN_INLINE void write_ram(Board& board, DirectBus::Write write) {
    board.ram[write.address % board.ram.size()] = write.value;
}

WOODGRAIN_INLINE bool writes_only_ram(const DirectBus& bus) {
    return (bus.write_count() < 1 || is_ram(bus.last_write().address)) &&
           (bus.write_count() < 2 || is_ram(bus.earlier_write().address));
}

template <std::uint8_t opcode>
WOODGRAIN_INLINE bool try_on_direct_bus(Chain& chain, const std::uint8_t* code, std::int64_t left) {
    Board& board = chain.board;
    const Address pc = chain.pc_at(code);
    Alu before{.pc = static_cast<Address>(pc + 1)};
    copy_registers(chain.registers, before);
    Cpu<DirectBus> cpu(before, DirectBus(board, code, opcode));
    const DirectBus& bus = cpu.bus();
    if (!cpu.execute_common<opcode>(opcode) || bus.has_given_up()) return leave_to_board(chain, code, left);

    // Unless the opcode can jump, the compiler works the length out, and needs no PC.
    const Address next = cpu.state().pc;
    const auto length = static_cast<Address>(next - pc);
    const bool jumps = length > PlainCode::longest_instruction;
    if (jumps && !chain.plain.holds(next)) return leave_to_board(chain, code, left);

    const DirectBus::Write write = bus.last_write();
    if (writes_only_ram(bus)) {
        copy_registers(cpu.state(), chain.registers);
        if (bus.write_count() > 1) write_ram(board, bus.earlier_write());
        if (bus.write_count() > 0) write_ram(board, write);
        return go_on(chain, jumps ? chain.jump_to(next) : code + length, left - bus.cycles(), bus.data_bus(),
                     bus.last_rom_byte());
    }
    if (bus.write_count() > 1 || !is_tia(write.address) || bus.last_rom_byte() == Board::lda_immediate) {
        return leave_to_board(chain, code, left);
    }
    copy_registers(cpu.state(), chain.registers);
    code += length;
    left -= bus.cycles();
    const tia::Register reg = tia::Tia::register_at(write.address);
    if (board.tia.ignores(reg, write.value)) return go_on(chain, code, left, write.value);
    if (reg == tia::Register::wsync) return finish_wsync(chain, code, left, write.value);
    return finish_tia_write(chain, code, left, reg, write.value);
}

// A coprocessor's registers are read many times on each scanline, so the usual ways to do that have a short cut.
template <std::uint8_t opcode>
bool run_link(Chain& chain, const std::uint8_t* code, std::int64_t left) {
    constexpr auto destination = absolute_destination(opcode);
    if constexpr (opcode == Board::lda_immediate) {
        if (code[1] < chain.cartridge.fast_fetch_limit()) {
            return finish_register_load<&Alu::a>(chain, code + 2, left - 2, code[1]);
        }
    } else if constexpr (destination != nullptr) {
        const bool is_in_first_page = on_pins(static_cast<Address>(code[2] << 8)) == Cartridge::window_start;
        if (is_in_first_page && code[1] < chain.cartridge.register_count()) {
            return finish_register_load<destination>(chain, code + 3, left - 4, code[1]);
        }
    }
    return try_on_direct_bus<opcode>(chain, code, left);
}

constinit const std::array<Link, 256> links = []<std::size_t... opcode>(std::index_sequence<opcode...>) {
    return std::array<Link, 256>{&run_link<opcode>...};
}
(std::make_index_sequence<256>());

// Gives false if it has stopped at an instruction that needs the board, which may be the first.
bool run_chain(Alu& registers, Board& board) {
    // A fast fetch that is pending might replace the opcode.
    if (board.is_watched() || board.redirect_below != 0 || !board.cartridge->find_plain_code(registers.pc))
        return false;
    const PlainCode& plain = board.cartridge->plain_code();
    Chain chain{.registers = registers,
                .board = board,
                .cartridge = *board.cartridge,
                .plain = plain,
                .code_end = plain.bytes + plain.starts,
                .origin = 0,
                .end = std::min(board.deadline, board.now + longest_chain)};
    const bool has_ended = go_on(chain, chain.jump_to(registers.pc), (chain.end - board.now).count, board.data_bus);
    registers = chain.registers;
    return has_ended;
}

}  // namespace

void run_to_deadline(Alu& registers, Board& board) {
    while (board.now < board.deadline) {
        if (!run_chain(registers, board)) run_instruction(registers, board);
    }
}

}  // namespace woodgrain::emu
