#include "emu/arm/thumb_core.h"

#include <bit>
#include <type_traits>
#include <utility>

#include "emu/arm/arm_alu.h"
#include "emu/arm/arm_fault.h"
#include "emu/cpu/inline.h"

namespace woodgrain::emu {

namespace {

[[noreturn]] void refuse_instruction(const HarmonyBus& bus, ArmAddress address) {
    if (address < harmony::driver_size) throw ArmFault(address, "is part of the driver, which is not emulated");
    const std::uint8_t* bytes =
        harmony::is_flash(address) ? &bus.flash().bytes()[address] : &bus.ram()[address - harmony::ram_start];
    throw ArmFault(address, fmt::format("is 0x{:04X}, which is not an instruction that the Harmony can run",
                                        read_little_endian<std::uint16_t>(bytes)));
}

[[noreturn]] void refuse_jump(ArmAddress address, ArmAddress target, std::string_view reason) {
    throw ArmFault(address, fmt::format("goes to 0x{:08X}, {}", target, reason));
}

[[noreturn]] void refuse_to_wait(ArmAddress address) {
    throw ArmFault(address, fmt::format("has not returned after {} cycles", longest_arm_call.count));
}

// Where calls at a function's end stay calls, as in WebAssembly or a debug build, this bounds the depth of the stack.
constexpr int longest_thumb_chain = 128;
constexpr std::size_t thumb_op_count = static_cast<std::size_t>(ThumbOp::branch_and_exchange) + 1;

constexpr bool may_jump(ThumbOp op) { return op == ThumbOp::load_multiple || op >= ThumbOp::branch; }

// Threaded code, as for the 6507: each operation has a function that ends by calling the next instruction's.
class ThumbCore {
public:
    explicit ThumbCore(HarmonyBus& bus) : bus_(bus), clock_(bus.clock()), deadline_(clock_.now() + longest_arm_call) {
        r_[sp] = harmony::stack_top;
        r_[lr] = harmony::return_address;
        clock_.start_at(next_);
    }

    void run() {
        while (!has_returned_) {
            if (harmony::is_flash(next_)) {
                start_link(bus_.flash().instruction_at(next_), next_, longest_thumb_chain);
            } else {
                start_link(decode_ram(), next_, 0);
            }
        }
    }

private:
    using Word = std::uint32_t;
    static constexpr std::uint8_t sp = ThumbInstruction::sp;
    static constexpr std::uint8_t lr = ThumbInstruction::lr;
    static constexpr std::uint8_t pc = ThumbInstruction::pc;

    using Link = void (*)(ThumbCore&, const ThumbInstruction&, ArmAddress, int);
    static const std::array<Link, thumb_op_count> links;

    WOODGRAIN_INLINE void start_link(const ThumbInstruction& instruction, ArmAddress address, int more) {
        links[static_cast<std::size_t>(instruction.op)](*this, instruction, address, more);
    }

    // Runs the instruction at `address`, and up to `more` after it while they are in flash.
    template <ThumbOp op>
    static void run_link(ThumbCore& core, const ThumbInstruction& instruction, ArmAddress address, int more) {
        core.r_[pc] = address + 4;
        core.next_ = address + 2;
        core.execute<op>(instruction);
        const ArmAddress next = may_jump(op) ? core.next_ : address + 2;
        if (more == 0 || !harmony::is_flash(next) || (op == ThumbOp::branch_and_exchange && core.has_returned_)) return;
        core.start_link(may_jump(op) ? core.bus_.flash().instruction_at(next) : (&instruction)[1], next, more - 1);
    }

    ArmAddress current_address() const { return r_[pc] - 4; }

    // Code in RAM may change, so it is decoded each time.
    ThumbInstruction decode_ram() const {
        if (!harmony::is_ram(next_)) refuse_jump(current_address(), next_, "where there is no memory");
        return decode_thumb(read_little_endian<std::uint16_t>(&bus_.ram()[next_ - harmony::ram_start]), next_);
    }

    template <ThumbOp op>
    WOODGRAIN_INLINE void execute(const ThumbInstruction& instruction) {
        using enum ThumbOp;
        const Word a = r_[instruction.rn];
        const Word b = r_[instruction.rm] + instruction.immediate;
        Word& rd = r_[instruction.rd];
        switch (op) {
            case undefined: refuse_instruction(bus_, current_address());
            case shift_left: rd = alu_.shift_left(a, shift_distance(instruction, b)); break;
            case shift_right: rd = alu_.shift_right(a, shift_distance(instruction, b)); break;
            case shift_right_signed: rd = alu_.shift_right_signed(a, shift_distance(instruction, b)); break;
            case rotate_right: rd = alu_.rotate_right(a, shift_distance(instruction, b)); break;
            case add: rd = alu_.add(a, b); break;
            case add_with_carry: rd = alu_.add(a, b, alu_.carry()); break;
            case subtract: rd = alu_.subtract(a, b); break;
            case subtract_with_carry: rd = alu_.subtract(a, b, alu_.carry()); break;
            case multiply: rd = product(a, b); break;
            case move: rd = alu_.note(b); break;
            case move_not: rd = alu_.note(~b); break;
            case bitwise_and: rd = alu_.note(a & b); break;
            case bitwise_or: rd = alu_.note(a | b); break;
            case bitwise_xor: rd = alu_.note(a ^ b); break;
            case bit_clear: rd = alu_.note(a & ~b); break;
            case compare: alu_.subtract(a, b); break;
            case compare_negative: alu_.add(a, b); break;
            case test: alu_.note(a & b); break;
            case add_keeping_flags: rd = a + b; break;
            case load_word: rd = load<std::uint32_t>(a + b); break;
            case load_half: rd = load<std::uint16_t>(a + b); break;
            case load_signed_half: rd = load<std::int16_t>(a + b); break;
            case load_byte: rd = load<std::uint8_t>(a + b); break;
            case load_signed_byte: rd = load<std::int8_t>(a + b); break;
            case store_word: store<std::uint32_t>(a + b, rd); break;
            case store_half: store<std::uint16_t>(a + b, rd); break;
            case store_byte: store<std::uint8_t>(a + b, rd); break;
            case load_multiple: load_registers(instruction.rn, b); break;
            case store_multiple: r_[instruction.rn] = store_registers(a, b); break;
            case push: store_registers(r_[sp] = a - bytes_of(b), b); break;
            case branch: jump(a + b); break;
            case branch_if: jump_if(ThumbCondition{instruction.rd}, b); break;
            case branch_with_link: call(a + b); break;
            case branch_and_exchange: exchange(b); break;
        }
    }

    // Reading the distance from a register takes a cycle.
    Word shift_distance(const ThumbInstruction& instruction, Word distance) {
        if (instruction.rm != ThumbInstruction::zero) clock_.add(1);
        return distance;
    }

    Word product(Word multiplier, Word multiplicand) {
        clock_.add(ArmAlu::multiply_cycles(multiplier));
        return alu_.note(multiplier * multiplicand);
    }

    template <typename Value>
    Word load(ArmAddress address) {
        clock_.add(2);
        return static_cast<Word>(static_cast<Value>(bus_.read<std::make_unsigned_t<Value>>(address, next_)));
    }

    template <typename Value>
    void store(ArmAddress address, Word value) {
        clock_.add(1);
        bus_.write(address, static_cast<Value>(value), next_);
    }

    static Word bytes_of(Word registers) { return 4 * static_cast<Word>(std::popcount(registers)); }

    // If the base is among the registers, it keeps the value that is loaded.
    void load_registers(std::uint8_t base, Word registers) {
        ArmAddress address = r_[base];
        r_[base] += bytes_of(registers);
        clock_.add(1);
        for (; registers != 0; registers &= registers - 1, address += 4) {
            clock_.add(1);
            const Word value = bus_.read<Word>(address, next_);
            if (const int index = std::countr_zero(registers); index == pc) {
                jump(value);
            } else {
                r_[static_cast<std::size_t>(index)] = value;
            }
        }
    }

    // Gives the address after the last.
    ArmAddress store_registers(ArmAddress address, Word registers) {
        for (; registers != 0; registers &= registers - 1, address += 4) {
            store<Word>(address, r_[static_cast<std::size_t>(std::countr_zero(registers))]);
        }
        return address;
    }

    // Code can only run for ever by jumping, so this is the one place that looks at the time.
    WOODGRAIN_INLINE void jump(ArmAddress target) {
        target &= ~1U;
        clock_.jump(next_, target);
        if (clock_.now() > deadline_) refuse_to_wait(current_address());
        next_ = target;
    }

    WOODGRAIN_INLINE void jump_if(ThumbCondition condition, ArmAddress target) {
        if (alu_.holds(condition)) jump(target);
    }

    void call(ArmAddress target) {
        r_[lr] = next_ | 1;
        jump(target);
    }

    // An odd target is Thumb code. The only 32-bit code that may be reached is the driver, which runs from RAM.
    void exchange(ArmAddress target) {
        if (target == harmony::return_address) {
            clock_.jump(next_, harmony::ram_start);
            has_returned_ = true;
            return;
        }
        if (target % 2 == 0) refuse_jump(current_address(), target, "as 32-bit code; only Thumb code is emulated");
        jump(target);
    }

    HarmonyBus& bus_;
    ArmClock& clock_;
    ArmCycles deadline_;
    ArmAddress next_ = harmony::thumb_entry;
    bool has_returned_ = false;
    ArmAlu alu_;
    std::array<Word, ThumbInstruction::zero + 1> r_{};
};

constinit const std::array<ThumbCore::Link, thumb_op_count> ThumbCore::links =
    []<std::size_t... op>(std::index_sequence<op...>) {
    return std::array<Link, thumb_op_count>{&run_link<static_cast<ThumbOp>(op)>...};
}
(std::make_index_sequence<thumb_op_count>());

}  // namespace

ArmCycles run_thumb(HarmonyBus& bus) {
    const ArmCycles start = bus.clock().now();
    ThumbCore(bus).run();
    return bus.clock().now() - start;
}

}  // namespace woodgrain::emu
