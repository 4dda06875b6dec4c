// The 6507, a whole instruction at a time. It makes every bus access that the chip makes, one for each cycle, so the
// bus keeps the time by counting them. The kinds of access differ only in what a bus may assume:
//
//   fetch(address)         reads the next byte of the instruction stream
//   read(address)          reads data
//   poll(address, pc)      reads data for an absolute load, which may head a loop that waits for the timer
//   touch(address)         reads a byte that the CPU throws away
//   write(address, value)
//   await_ready()          follows an instruction's last write, since RDY holds the CPU only when it reads
//   jam()                  says that the CPU has stopped for good
#pragma once

#include "emu/cpu/alu.h"

namespace woodgrain::emu {

// `Bus` may be a reference. Held by value, its members can stay in registers too.
template <class Bus>
class Cpu : private Alu {
public:
    WOODGRAIN_INLINE Cpu(const Alu& state, Bus bus) : Alu(state), bus_(bus) {}

    WOODGRAIN_INLINE const Alu& state() const { return *this; }
    WOODGRAIN_INLINE Bus& bus() { return bus_; }

    WOODGRAIN_INLINE void step() {
        const std::uint8_t opcode = fetch_opcode();
        if (!execute_common(opcode)) execute_rare(opcode);
    }

    // The parts of a step. The opcodes that games seldom use are also the bulkiest, so a caller may leave them to a
    // slower bus. `execute_common` returns false, having done nothing, for those. An opcode that is a constant
    // goes in `known_opcode` too, so that the other cases are never compiled.
    WOODGRAIN_INLINE std::uint8_t fetch_opcode() { return immediate(); }
    template <int known_opcode = -1>
    WOODGRAIN_INLINE bool execute_common(std::uint8_t opcode);
    WOODGRAIN_INLINE void execute_rare(std::uint8_t opcode);

private:
    // An indexed read spends a cycle on the carry into the high byte only if there is one; a write always does.
    enum class Use { read, write };
    using Operation = std::uint8_t (Alu::*)(std::uint8_t);

    static constexpr Address word(int low, int high) { return static_cast<Address>(low_byte(low) | high << 8); }
    static constexpr Address same_page(Address page, int low) { return word(low, page >> 8); }

    WOODGRAIN_INLINE std::uint8_t immediate() { return bus_.fetch(pc++); }
    WOODGRAIN_INLINE void implied() { bus_.fetch(pc); }
    WOODGRAIN_INLINE Address zero_page() { return immediate(); }
    WOODGRAIN_INLINE Address zero_page(std::uint8_t index) {
        const Address base = immediate();
        bus_.touch(base);
        return low_byte(base + index);
    }
    WOODGRAIN_INLINE Address absolute() {
        const std::uint8_t low = immediate();
        return word(low, immediate());
    }
    WOODGRAIN_INLINE Address pointer_at(Address address) {
        const std::uint8_t low = bus_.read(address);
        return word(low, bus_.read(same_page(address, address + 1)));
    }
    WOODGRAIN_INLINE Address zero_page_pointer_at(Address address) {
        const std::uint8_t low = bus_.read(address);
        return word(low, bus_.read(low_byte(address + 1)));
    }
    WOODGRAIN_INLINE Address indexed(Address base, std::uint8_t index, Use use) {
        const auto address = static_cast<Address>(base + index);
        if (use == Use::write || (address ^ base) > 0xFF) bus_.touch(same_page(base, address));
        return address;
    }
    WOODGRAIN_INLINE Address absolute(std::uint8_t index, Use use) { return indexed(absolute(), index, use); }
    WOODGRAIN_INLINE Address indirect_x() { return zero_page_pointer_at(zero_page(x)); }
    WOODGRAIN_INLINE Address indirect_y(Use use) { return indexed(zero_page_pointer_at(zero_page()), y, use); }

    WOODGRAIN_INLINE std::uint8_t load(Address address) { return bus_.read(address); }
    WOODGRAIN_INLINE std::uint8_t load_absolute() {
        const Address address = absolute();
        return bus_.poll(address, pc);
    }
    WOODGRAIN_INLINE void store(Address address, int value) {
        bus_.write(address, low_byte(value));
        bus_.await_ready();
    }
    // Writes the old value back while it works out the new.
    template <Operation operation>
    WOODGRAIN_INLINE std::uint8_t modify(Address address) {
        const std::uint8_t old_value = bus_.read(address);
        bus_.write(address, old_value);
        const std::uint8_t value = (this->*operation)(old_value);
        store(address, value);
        return value;
    }
    // SHA, SHX, SHY and TAS: the value meets the high byte on an internal bus, and replaces it if a page is crossed.
    WOODGRAIN_INLINE void store_and_high(Address base, std::uint8_t index, int value) {
        const Address address = indexed(base, index, Use::write);
        const std::uint8_t masked = low_byte(value & ((base >> 8) + 1));
        store((address ^ base) > 0xFF ? word(address, masked) : address, masked);
    }

    WOODGRAIN_INLINE Address stack() const { return word(s, 1); }
    WOODGRAIN_INLINE void push(int value) {
        bus_.write(stack(), low_byte(value));
        --s;
    }
    WOODGRAIN_INLINE void push_register(int value) {
        implied();
        push(value);
        bus_.await_ready();
    }
    WOODGRAIN_INLINE void begin_pull() {
        implied();
        bus_.touch(stack());
    }
    WOODGRAIN_INLINE std::uint8_t pull() {
        ++s;
        return bus_.read(stack());
    }
    WOODGRAIN_INLINE void pull_pc() {
        const std::uint8_t low = pull();
        pc = word(low, pull());
    }

    WOODGRAIN_INLINE void branch(bool taken) {
        const auto offset = static_cast<std::int8_t>(immediate());
        if (!taken) return;
        implied();
        const auto target = static_cast<Address>(pc + offset);
        if ((target ^ pc) > 0xFF) [[unlikely]] {
            bus_.touch(same_page(pc, target));
        }
        pc = target;
    }
    WOODGRAIN_INLINE void jsr() {
        const std::uint8_t low = immediate();
        bus_.touch(stack());
        push(pc >> 8);
        push(pc);
        bus_.await_ready();
        pc = word(low, immediate());
    }
    WOODGRAIN_INLINE void rts() {
        begin_pull();
        pull_pc();
        bus_.touch(pc++);
    }
    WOODGRAIN_INLINE void brk() {
        immediate();
        push(pc >> 8);
        push(pc);
        push(status() | break_flag);
        bus_.await_ready();
        interrupts_off = true;
        pc = pointer_at(0xFFFE);
    }

    static constexpr int break_flag = 0x10;
    // The bits of A that ANE and LXA lose vary from chip to chip. This is the commonest constant, and Stella's.
    static constexpr int unstable_bits = 0xEE;

    Bus bus_;
};

}  // namespace woodgrain::emu

#include "emu/cpu/opcodes.h"
