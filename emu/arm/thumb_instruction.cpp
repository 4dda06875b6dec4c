#include "emu/arm/thumb_instruction.h"

#include <array>

namespace woodgrain::emu {

namespace {

class ThumbDecoder {
public:
    ThumbDecoder(std::uint16_t code, ArmAddress address) : code_(code), pc_value_(address + 4) {}

    ThumbInstruction decode() const {
        switch (field(11, 5)) {
            case 0b00000: return shift(shift_left, field(6, 5));
            case 0b00001: return shift(shift_right, right_shift_distance());
            case 0b00010: return shift(shift_right_signed, right_shift_distance());
            case 0b00011: return add_or_subtract();
            case 0b00100: return with_byte(move);
            case 0b00101: return with_byte(compare);
            case 0b00110: return with_byte(add);
            case 0b00111: return with_byte(subtract);
            case 0b01000: return is_set(10) ? high_register_operation() : alu_operation();
            case 0b01001: return with_words(load_word, zero, pc_value_ & ~3U);
            case 0b01010:
            case 0b01011: return indexed_transfer();
            case 0b01100: return offset_transfer(store_word, 4);
            case 0b01101: return offset_transfer(load_word, 4);
            case 0b01110: return offset_transfer(store_byte, 1);
            case 0b01111: return offset_transfer(load_byte, 1);
            case 0b10000: return offset_transfer(store_half, 2);
            case 0b10001: return offset_transfer(load_half, 2);
            case 0b10010: return with_words(store_word, sp, 0);
            case 0b10011: return with_words(load_word, sp, 0);
            case 0b10100: return with_words(add_keeping_flags, zero, pc_value_ & ~3U);
            case 0b10101: return with_words(add_keeping_flags, sp, 0);
            case 0b10110:
            case 0b10111: return stack_operation();
            case 0b11000: return multiple(store_multiple, low_register(8), 0);
            case 0b11001: return multiple(load_multiple, low_register(8), 0);
            case 0b11010:
            case 0b11011: return conditional_branch();
            case 0b11100: return {.op = branch, .immediate = pc_value_ + signed_field(11) * 2};
            // BL is two instructions: the first puts the high part of the target in LR.
            case 0b11110: return {.op = add_keeping_flags, .rd = lr, .immediate = pc_value_ + (signed_field(11) << 12)};
            case 0b11111: return {.op = branch_with_link, .rn = lr, .immediate = field(0, 11) * 2};
            default: return {};
        }
    }

private:
    using enum ThumbOp;
    static constexpr std::uint8_t sp = ThumbInstruction::sp;
    static constexpr std::uint8_t lr = ThumbInstruction::lr;
    static constexpr std::uint8_t pc = ThumbInstruction::pc;
    static constexpr std::uint8_t zero = ThumbInstruction::zero;

    std::uint32_t field(int lowest_bit, int width) const { return (code_ >> lowest_bit) & ((1U << width) - 1); }
    bool is_set(int bit) const { return field(bit, 1) != 0; }
    std::uint32_t signed_field(int width) const { return field(0, width) - (field(width - 1, 1) << width); }
    std::uint8_t low_register(int lowest_bit) const { return static_cast<std::uint8_t>(field(lowest_bit, 3)); }
    std::uint32_t right_shift_distance() const { return field(6, 5) == 0 ? 32 : field(6, 5); }

    ThumbInstruction shift(ThumbOp op, std::uint32_t distance) const {
        return {op, low_register(0), low_register(3), zero, distance};
    }

    ThumbInstruction add_or_subtract() const {
        const ThumbOp op = is_set(9) ? subtract : add;
        if (is_set(10)) return {op, low_register(0), low_register(3), zero, field(6, 3)};
        return {op, low_register(0), low_register(3), low_register(6), 0};
    }

    ThumbInstruction with_byte(ThumbOp op) const { return {op, low_register(8), low_register(8), zero, field(0, 8)}; }

    ThumbInstruction with_words(ThumbOp op, std::uint8_t base, std::uint32_t origin) const {
        return {op, low_register(8), base, zero, origin + field(0, 8) * 4};
    }

    ThumbInstruction alu_operation() const {
        static constexpr std::array ops{
            bitwise_and,  bitwise_xor, shift_left, shift_right, shift_right_signed, add_with_carry, subtract_with_carry,
            rotate_right, test,        subtract,   compare,     compare_negative,   bitwise_or,     multiply,
            bit_clear,    move_not};
        const ThumbOp op = ops[field(6, 4)];
        const bool is_negation = op == subtract;
        return {op, low_register(0), is_negation ? zero : low_register(0), low_register(3), 0};
    }

    ThumbInstruction high_register_operation() const {
        const auto rd = static_cast<std::uint8_t>(field(7, 1) * 8 + field(0, 3));
        const auto rm = static_cast<std::uint8_t>(field(3, 4));
        const ThumbOp assign = rd == pc ? branch : add_keeping_flags;
        switch (field(8, 2)) {
            case 0: return {assign, rd, rd, rm, 0};
            case 1: return {compare, rd, rd, rm, 0};
            case 2: return {assign, rd, zero, rm, 0};
            default: return {.op = rd == 0 ? branch_and_exchange : undefined, .rm = rm};
        }
    }

    ThumbInstruction indexed_transfer() const {
        static constexpr std::array ops{store_word, store_half, store_byte, load_signed_byte,
                                        load_word,  load_half,  load_byte,  load_signed_half};
        return {ops[field(9, 3)], low_register(0), low_register(3), low_register(6), 0};
    }

    ThumbInstruction offset_transfer(ThumbOp op, std::uint32_t size) const {
        return {op, low_register(0), low_register(3), zero, field(6, 5) * size};
    }

    ThumbInstruction multiple(ThumbOp op, std::uint8_t base, std::uint32_t high_registers) const {
        const std::uint32_t registers = field(0, 8) | high_registers;
        return {.op = registers == 0 ? undefined : op, .rn = base, .immediate = registers};
    }

    ThumbInstruction stack_operation() const {
        if (field(8, 4) == 0) {
            const std::uint32_t bytes = field(0, 7) * 4;
            return {add_keeping_flags, sp, sp, zero, is_set(7) ? 0 - bytes : bytes};
        }
        if (field(9, 3) == 0b010) return multiple(push, sp, field(8, 1) << lr);
        if (field(9, 3) == 0b110) return multiple(load_multiple, sp, field(8, 1) << pc);
        return {};
    }

    ThumbInstruction conditional_branch() const {
        const auto condition = static_cast<std::uint8_t>(field(8, 4));
        if (condition > static_cast<std::uint8_t>(ThumbCondition::le)) return {};
        return {.op = branch_if, .rd = condition, .immediate = pc_value_ + signed_field(8) * 2};
    }

    std::uint32_t code_;
    ArmAddress pc_value_;  // what the instruction sees in PC
};

}  // namespace

ThumbInstruction decode_thumb(std::uint16_t code, ArmAddress address) { return ThumbDecoder(code, address).decode(); }

}  // namespace woodgrain::emu
