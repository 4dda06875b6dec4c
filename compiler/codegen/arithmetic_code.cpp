// The routines here take A and Y and answer in A. They touch only scratch bytes, so temp1 to temp6 survive.
#include "compiler/codegen/arithmetic_code.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "compiler/codegen/constant_division.h"
#include "compiler/codegen/context.h"
#include "compiler/codegen/index_limits.h"
#include "compiler/codegen/pair_routines.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

void repeat(Emitter& out, isa::Mnemonic mnemonic, int times) {
    for (int i = 0; i < times; ++i) out.emit(mnemonic);
}

// A long shift is a short rotation the other way.
void shift(Emitter& out, bool is_left, int places) {
    if (places < 6) return repeat(out, is_left ? asl : lsr, places);
    out.emit(is_left ? lsr : asl);
    repeat(out, is_left ? ror : rol, 8 - places);
    out.emit(and_, immediate(Operand::hex(is_left ? 0xFF << places & 0xFF : 0xFF >> places)));
}

ir::BlockId placed_block(Emitter& out) {
    const ir::BlockId block = out.new_block();
    out.place(block);
    return block;
}

void write_multiply(Emitter& out) {
    const Argument multiplicand = at(out.program().scratch[0]);
    const ir::BlockId skip = out.new_block();
    out.emit(sta, multiplicand);
    out.emit(tya);
    out.emit(ldy, immediate(0));
    const ir::BlockId loop = placed_block(out);
    out.emit(lsr);
    out.emit(tax);
    out.branch(bcc, skip);
    out.emit(tya);
    out.emit(clc);
    out.emit(adc, multiplicand);
    out.emit(tay);
    out.place(skip);
    out.emit(asl, multiplicand);
    out.emit(txa);
    out.branch(bne, loop);
    out.emit(tya);
    out.leave(true);
}

// Counting subtractions is quickest for the small quotients that games have. Dividing by 0 changes nothing.
void write_divide(Emitter& out) {
    const Argument divisor = at(out.program().scratch[0]);
    const ir::BlockId done = out.new_block();
    out.emit(cpy, immediate(2));
    out.limit_last(divisor_in_y());
    out.branch(bcc, done);
    out.emit(sty, divisor);
    out.emit(ldx, immediate(0xFF));
    const ir::BlockId loop = placed_block(out);
    out.emit(inx);
    out.emit(sbc, divisor);
    out.branch(bcs, loop);
    out.emit(txa);
    out.place(done);
    out.leave(true);
}

// `**` and `//` shift their left side through a scratch byte, one way or the other, and leave the low byte of the
// product or the quotient there. The high byte or the remainder grows in A, and goes to temp1.
void write_wide_scaling(Emitter& out, bool multiplies, const Argument& temp1) {
    const Argument shifted = at(out.program().scratch[0]);
    const ir::BlockId skip = out.new_block();
    out.emit(sty, temp1);
    if (!multiplies) out.limit_last(divisor_in_y());
    out.emit(multiplies ? lsr : asl);
    out.emit(sta, shifted);
    out.emit(lda, immediate(0));
    out.emit(ldx, immediate(8));
    const ir::BlockId loop = placed_block(out);
    if (multiplies) {
        out.branch(bcc, skip);
        out.emit(clc);
        out.emit(adc, temp1);
        out.place(skip);
        out.emit(ror);
        out.emit(ror, shifted);
    } else {
        out.emit(rol);
        out.emit(cmp, temp1);
        out.branch(bcc, skip);
        out.emit(sbc, temp1);
        out.place(skip);
        out.emit(rol, shifted);
    }
    out.emit(dex);
    out.branch(bne, loop);
    out.emit(sta, temp1);
    out.emit(lda, shifted);
    out.leave(true);
}

// Horner's rule over the factor's digits, with a run of ones as one subtraction.
void multiply_by_constant(Context& context, const Value& left, int factor) {
    Emitter& out = context.out;
    context.values.load_a(left);
    const bool can_read_again =
        left.kind == Value::Kind::load && left.operand.value >= 0x80 && left.operand.value < 0x100;
    const Argument original = at(can_read_again ? left.operand : out.program().scratch[0]);
    if (!can_read_again) out.emit(sta, original);
    std::vector<int> digits;
    for (int rest = factor; rest > 0; rest = (rest - digits.back()) / 2)
        digits.push_back(rest % 2 == 0 ? 0 : rest % 4 == 3 && rest != 3 ? -1 : 1);
    for (auto digit = digits.rbegin() + 1; digit != digits.rend(); ++digit) {
        out.emit(asl);
        if (*digit == 0) continue;
        out.emit(*digit > 0 ? clc : sec);
        out.emit(*digit > 0 ? adc : sbc, original);
    }
}

void write_reciprocal(Emitter& out, const Reciprocal& reciprocal) {
    const Argument dividend = at(out.program().scratch[0]);
    out.emit(sta, dividend);
    out.emit(lsr);
    if (reciprocal.bias != 0) out.emit(adc, immediate(reciprocal.bias));
    for (const bool is_added : reciprocal.adds) {
        if (is_added) out.emit(adc, dividend);
        out.emit(is_added ? ror : lsr);
    }
    out.leave(true);
}

// With a larger divisor, counting subtractions is about as quick and needs no routine of its own.
bool divide_by_constant(Context& context, const Value& left, int divisor) {
    constexpr int largest_divisor = 7;
    if (divisor < 3 || divisor > largest_divisor) return false;
    // Halving first lets 3 and 6 share a routine.
    const int halvings = std::countr_zero(static_cast<unsigned>(divisor));
    divisor >>= halvings;
    const auto reciprocal = find_reciprocal(divisor);
    if (!reciprocal) return false;
    Emitter& out = context.out;
    context.values.load_a(left);
    repeat(out, lsr, halvings);
    out.call(out.routine(fmt::format("wg_divide_by_{}", divisor), [&] { write_reciprocal(out, *reciprocal); }),
             (0xFF >> halvings) / divisor);
    return true;
}

// The divisor is a constant, and not 0.
void write_remainder(Emitter& out) {
    const Argument divisor = at(out.program().scratch[0]);
    out.emit(sty, divisor);
    out.emit(sec);
    const ir::BlockId loop = placed_block(out);
    out.emit(sbc, divisor);
    out.branch(bcs, loop);
    out.emit(adc, divisor);
    out.leave(true);
}

// Negates A if the carry is set, which then supplies the 1 that is added to the flipped bits.
void negate_on_carry(Emitter& out) {
    const ir::BlockId done = out.new_block();
    out.branch(bcc, done);
    out.emit(eor, immediate(Operand::hex(0xFF)));
    out.emit(adc, immediate(0));
    out.place(done);
}

void take_size(Emitter& out) {
    out.emit(cmp, immediate(Operand::hex(0x80)));
    negate_on_carry(out);
}

// Divides the sizes of A and Y, while the signs wait on the stack.
void write_signed_divide(Context& context, Value::Signs signs, ir::BlockId divide, bool keeps_remainder) {
    Emitter& out = context.out;
    const Argument dividend = at(out.program().scratch[0]);
    const bool signs_remainder = keeps_remainder && signs.left;
    if (signs.right) {
        out.emit(sta, dividend);
        out.emit(tya);
        if (signs.left) out.emit(eor, dividend);
        out.emit(pha);
        out.emit(tya);
        take_size(out);
        out.emit(tay);
        out.emit(lda, dividend);
    } else {
        out.emit(pha);
    }
    if (signs_remainder) out.emit(pha);
    if (signs.left) take_size(out);
    out.call(divide);
    out.emit(tax);
    if (signs_remainder) {
        out.emit(pla);
        out.emit(asl);
        out.emit(lda, remainder_place(context));
        negate_on_carry(out);
        out.emit(sta, remainder_place(context));
    }
    for (const isa::Mnemonic mnemonic : {pla, asl, txa}) out.emit(mnemonic);
    negate_on_carry(out);
    out.leave(true);
}

void write_rand_step(Context& context) {
    Emitter& out = context.out;
    const Argument rand = at(context.address("rand"));
    const Symbol* second_byte = context.checked.symbols.find("rand16");
    const ir::BlockId store = out.new_block();
    out.emit(lda, rand);
    out.emit(lsr);
    if (second_byte != nullptr) out.emit(rol, at(second_byte->operand));
    out.branch(bcc, store);
    out.emit(eor, immediate(Operand::hex(0xB4)));
    out.place(store);
    out.emit(sta, rand);
    if (second_byte != nullptr) out.emit(eor, at(second_byte->operand));
}

}  // namespace

ir::Limit divisor_in_y() {
    return {.subject = ir::Limit::Subject::y,
            .bias = -1,
            .most = 0xFE,
            .message = "this divides by zero",
            .hint = "test the divisor with `if` first"};
}

bool is_scaling(Operator op) {
    return op == Operator::multiply || op == Operator::divide || op == Operator::remainder ||
           op == Operator::wide_multiply || op == Operator::wide_divide;
}

bool is_shift(const Value& scaling) {
    const auto amount = scaling.parts[1].known();
    return (scaling.op == Operator::multiply || scaling.op == Operator::divide) && amount &&
           std::has_single_bit(static_cast<unsigned>(*amount));
}

void load_scaled(Context& context, const Value& scaling) {
    Emitter& out = context.out;
    const Value& left = scaling.parts[0];
    const auto amount = scaling.parts[1].known();
    if (is_shift(scaling)) {
        context.values.load_a(left);
        return shift(out, scaling.op == Operator::multiply, std::countr_zero(static_cast<unsigned>(*amount)));
    }
    if (scaling.op == Operator::multiply && amount > 0) return multiply_by_constant(context, left, *amount);
    if (scaling.op == Operator::divide && amount && divide_by_constant(context, left, *amount)) return;
    context.values.load_arguments(scaling.parts);
    Argument temp1 = at(context.address("temp1"));
    temp1.operand.is_borrowed = false;  // What is left there is the program's to read.
    switch (scaling.op) {
        case Operator::multiply: return out.call(out.routine("wg_multiply", [&] { write_multiply(out); }));
        case Operator::divide:
            return out.call(out.routine("wg_divide", [&] { write_divide(out); }),
                            0xFF / std::max(amount.value_or(1), 1));
        case Operator::remainder:
            return out.call(out.routine("wg_remainder", [&] { write_remainder(out); }), amount.value_or(0x100) - 1);
        case Operator::wide_multiply:
            return out.call(out.routine("wg_wide_multiply", [&] { write_wide_scaling(out, true, temp1); }));
        default: return out.call(out.routine("wg_wide_divide", [&] { write_wide_scaling(out, false, temp1); }));
    }
}

void load_signed_quotient(Context& context, const Value& division) {
    Emitter& out = context.out;
    const bool keeps_remainder = division.op == Operator::wide_divide;
    const auto amount = static_cast<unsigned>(division.parts[1].known().value_or(0));
    if (!keeps_remainder && !division.signs.right && std::has_single_bit(amount)) {
        // `cmp` copies the sign into the carry. A negative number is first raised, since a shift rounds down.
        const ir::BlockId raised = out.new_block();
        context.values.load_a(division.parts[0]);
        out.emit(cmp, immediate(Operand::hex(0x80)));
        if (amount > 2) out.branch(bcc, raised);
        out.emit(adc, immediate(static_cast<int>(amount) - 2));
        out.place(raised);
        for (unsigned rest = amount; rest > 1; rest /= 2) {
            out.emit(cmp, immediate(Operand::hex(0x80)));
            out.emit(ror);
        }
        return;
    }
    context.values.load_arguments(division.parts);
    const ir::BlockId divide =
        keeps_remainder
            ? out.routine("wg_wide_divide", [&] { write_wide_scaling(out, false, remainder_place(context)); })
            : out.routine("wg_divide", [&] { write_divide(out); });
    const std::string name =
        fmt::format("wg_{}divide_{}_by_{}", keeps_remainder ? "wide_" : "", division.signs.left ? "signed" : "byte",
                    division.signs.right ? "signed" : "byte");
    out.call(out.routine(name, [&] { write_signed_divide(context, division.signs, divide, keeps_remainder); }));
}

Argument bit_mask_argument(Context& context, const Value& mask) {
    ir::Table masks{.name = "bit_masks",
                    .bank = context.out.bank(),
                    .use = ir::Table::Use::picture,
                    .placement = ir::Table::Placement::anywhere};
    for (int bit_number = 0; bit_number < 8; ++bit_number) masks.bytes.push_back(Operand::hex(1 << bit_number));
    if (const Symbol* array = context.checked.symbols.find(std::string(mask.operand.name()))) {
        context.values.load_a(mask.parts[0]);
        context.out.emit(and_, immediate(7));
        context.out.limit_last(limit_of_bit_index(*array));
        context.out.emit(tax);
    } else {
        context.values.load_x(Value::arithmetic(Operator::bit_and, mask.parts[0], Value::constant(7)));
    }
    return at_x(context.out.add_table(std::move(masks)));
}

void step_rand(Context& context) {
    Emitter& out = context.out;
    if (context.target.inlines_rand) return write_rand_step(context);
    if (context.target.kernel->facts.has_hardware_rand) return out.emit(lda, at(context.address("rand")));
    out.call(out.routine("wg_rand", [&] {
        write_rand_step(context);
        out.leave(true);
    }));
}

// The top byte keeps its starting value, so that no seed can stop the generator.
void seed_rand(Context& context, const Value& seed) {
    context.values.load_a(seed);
    for (const char* name : {"RRESET", "RWRITE0", "RWRITE1", "RWRITE2"})
        context.out.emit(sta, at(context.address(name)));
}

}  // namespace woodgrain::compiler
