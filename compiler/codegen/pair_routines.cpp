#include "compiler/codegen/pair_routines.h"

#include <fmt/core.h>

#include "compiler/codegen/arithmetic_code.h"
#include "compiler/codegen/context.h"
#include "compiler/codegen/long_scratch.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

class PairRoutines {
public:
    explicit PairRoutines(Context& context)
        : out_(context.out),
          low_(long_scratch(context)[0]),
          high_(long_scratch(context)[1]),
          third_(long_scratch(context)[2]) {}

    ir::BlockId multiply(bool by_byte) {
        return out_.routine(by_byte ? "wg_multiply_pair" : "wg_multiply_pairs", [&] {
            if (by_byte) {
                out_.emit(stx, low_);
                out_.emit(sty, high_);
            } else {
                emit({tya, pha, txa});
            }
            out_.emit(ldx, immediate(0));
            out_.emit(ldy, immediate(0));
            if (!by_byte) {
                add_multiples(true);
                out_.emit(pla);
            }
            add_multiples(false);
            out_.leave(true);
        });
    }

    // As with bytes, dividing by 0 changes nothing.
    ir::BlockId divide_by_byte() {
        return out_.routine("wg_divide_pair", [&] {
            const ir::BlockId subtract = out_.new_block();
            const ir::BlockId skip = out_.new_block();
            const ir::BlockId done = out_.new_block();
            out_.emit(stx, low_);
            out_.emit(sty, high_);
            out_.emit(sta, third_);
            out_.emit(tay);
            out_.emit(cpy, immediate(0));
            out_.limit_last(divisor_in_y());
            out_.branch(beq, done);
            out_.emit(lda, immediate(0));
            out_.emit(ldx, immediate(16));
            const ir::BlockId loop = start_loop();
            out_.emit(asl, low_);
            out_.emit(rol, high_);
            out_.emit(rol);
            out_.branch(bcs, subtract);
            out_.emit(cmp, third_);
            out_.branch(bcc, skip, subtract);
            out_.place(subtract);
            out_.emit(sbc, third_);
            out_.emit(inc, low_);
            out_.place(skip);
            out_.emit(dex);
            out_.branch(bne, loop, done);
            out_.place(done);
            out_.emit(ldx, low_);
            out_.emit(ldy, high_);
            out_.leave(true);
        });
    }

    // A divisor past 255 gives a quotient of one byte, so the dividend's high byte starts as the remainder.
    ir::BlockId divide_by_pair() {
        const ir::BlockId by_byte = divide_by_byte();
        return out_.routine("wg_divide_pairs", [&] {
            const ir::BlockId is_long = out_.new_block();
            const ir::BlockId skip = out_.new_block();
            out_.emit(tya);
            out_.branch(bne, is_long);
            out_.emit(txa);
            out_.emit(ldx, low_);
            out_.emit(ldy, high_);
            out_.jump(by_byte);
            out_.place(is_long);
            negate();  // Only a sum can take a register as its first side.
            out_.emit(lda, immediate(0));
            out_.emit(sta, third_);
            out_.emit(lda, immediate(Operand::hex(0x80)));  // counts eight passes as it is shifted out
            const ir::BlockId loop = start_loop();
            out_.emit(pha);
            out_.emit(asl, low_);
            out_.emit(rol, high_);
            out_.emit(rol, third_);
            out_.emit(txa);
            start_chain(out_, Operator::add, high_);
            out_.emit(tya);
            out_.emit(adc, third_);
            out_.branch(bcc, skip);
            out_.emit(sta, third_);
            out_.emit(txa);
            start_chain(out_, Operator::add, high_);
            out_.emit(sta, high_);
            out_.emit(inc, low_);
            out_.place(skip);
            emit({pla, lsr});
            out_.branch(bne, loop);
            out_.emit(tay);
            out_.emit(ldx, low_);
            out_.leave(true);
        });
    }

    // Divides the sizes, while the quotient's sign waits on the stack.
    ir::BlockId divide_with_signs(bool by_byte, Value::Signs signs) {
        const ir::BlockId divide = by_byte ? divide_by_byte() : divide_by_pair();
        const std::string name = fmt::format("wg_divide_{}_by_{}", signs.left ? "signed_pair" : "pair",
                                             by_byte       ? "byte"
                                             : signs.right ? "signed_pair"
                                                           : "pair");
        return out_.routine(name, [&] {
            if (by_byte) out_.emit(sta, third_);
            by_byte || signs.right ? out_.emit(tya) : out_.emit(lda, high_);
            if (signs.left && signs.right) out_.emit(eor, high_);
            out_.emit(pha);
            if (by_byte || signs.right) if_negative({tya}, [&] { negate(); });
            if (!by_byte && signs.left) {
                out_.emit(lda, high_);
                if_negative({}, [&] { negate_scratch(); });
            }
            if (by_byte) out_.emit(lda, third_);
            out_.call(divide);
            if_negative({pla}, [&] { negate(); });
            out_.leave(true);
        });
    }

private:
    void emit(std::initializer_list<isa::Mnemonic> mnemonics) {
        for (const isa::Mnemonic mnemonic : mnemonics) out_.emit(mnemonic);
    }

    ir::BlockId start_loop() {
        const ir::BlockId loop = out_.new_block();
        out_.place(loop);
        return loop;
    }

    void if_negative(std::initializer_list<isa::Mnemonic> load, const std::function<void()>& write) {
        const ir::BlockId done = out_.new_block();
        emit(load);
        out_.branch(bpl, done);
        write();
        out_.place(done);
    }

    // The opposite is every bit flipped, plus one.
    void negate() {
        const ir::BlockId done = out_.new_block();
        for (const auto& [from, to] : {std::pair(tya, tay), std::pair(txa, tax)}) {
            out_.emit(from);
            out_.emit(eor, immediate(Operand::hex(0xFF)));
            out_.emit(to);
        }
        out_.emit(inx);
        out_.branch(bne, done);
        out_.emit(iny);
        out_.place(done);
    }

    void negate_scratch() {
        out_.emit(sec);
        for (const Argument& byte : {low_, high_}) {
            out_.emit(lda, immediate(0));
            out_.emit(sbc, byte);
            out_.emit(sta, byte);
        }
    }

    // Adds the multiplicand for each bit of A, doubling it each time. A bit set above A's makes it run all eight.
    void add_multiples(bool runs_in_full) {
        const ir::BlockId skip = out_.new_block();
        runs_in_full ? emit({sec, ror}) : emit({lsr});
        out_.emit(sta, third_);
        const ir::BlockId loop = start_loop();
        out_.branch(bcc, skip);
        out_.emit(txa);
        start_chain(out_, Operator::add, low_);
        emit({tax, tya});
        out_.emit(adc, high_);
        out_.emit(tay);
        out_.place(skip);
        out_.emit(asl, low_);
        out_.emit(rol, high_);
        out_.emit(lsr, third_);
        out_.branch(bne, loop);
        if (!runs_in_full) out_.branch(bcs, loop);
    }

    Emitter& out_;
    Argument low_;
    Argument high_;
    Argument third_;
};

}  // namespace

void start_chain(Emitter& out, Operator op, const Argument& operand) {
    if (op == Operator::greater_equal) return out.emit(cmp, operand);
    if (op == Operator::add) out.emit(clc);
    if (op == Operator::subtract) out.emit(sec);
    continue_chain(out, op, operand);
}

void continue_chain(Emitter& out, Operator op, const Argument& operand) {
    switch (op) {
        case Operator::add: return out.emit(adc, operand);
        case Operator::bit_and: return out.emit(and_, operand);
        case Operator::bit_or: return out.emit(ora, operand);
        case Operator::bit_xor: return out.emit(eor, operand);
        default: return out.emit(sbc, operand);
    }
}

// A difference that overflowed has the wrong sign.
void branch_on_signed_difference(Emitter& out, ir::BlockId if_at_least, ir::BlockId if_less) {
    const ir::BlockId has_true_sign = out.new_block();
    out.branch(bvc, has_true_sign);
    out.emit(eor, immediate(Operand::hex(0x80)));
    out.place(has_true_sign);
    out.branch(bpl, if_at_least, if_less);
}

void round_towards_zero(Emitter& out, int places) {
    const ir::BlockId done = out.new_block();
    out.emit(tya);
    out.branch(bpl, done);
    out.emit(txa);
    start_chain(out, Operator::add, immediate((1 << places) - 1));
    out.emit(tax);
    out.branch(bcc, done);
    out.emit(iny);
    out.place(done);
}

// The fraction comes back in A, where a sum wants it first.
void widen_4_4(Context& context) {
    Emitter& out = context.out;
    out.call(out.routine("wg_widen", [&] {
        const ir::BlockId done = out.new_block();
        for (const isa::Mnemonic mnemonic : {tax, lsr, lsr, lsr, lsr}) out.emit(mnemonic);
        out.emit(cpx, immediate(Operand::hex(0x80)));
        out.branch(bcc, done);
        out.emit(ora, immediate(Operand::hex(0xF0)));
        out.place(done);
        for (const isa::Mnemonic mnemonic : {tay, txa, asl, asl, asl, asl}) out.emit(mnemonic);
        out.leave(true);
    }));
}

void multiply_pair(Context& context, bool by_byte) {
    call_with_long_scratch(context, {PairRoutines(context).multiply(by_byte)},
                           by_byte ? InA::argument : InA::second_scratch_byte);
}

void divide_pair(Context& context, bool by_byte, Value::Signs signs) {
    PairRoutines routines(context);
    const ir::BlockId routine = signs.left || signs.right ? routines.divide_with_signs(by_byte, signs)
                                : by_byte                 ? routines.divide_by_byte()
                                                          : routines.divide_by_pair();
    call_with_long_scratch(context, {routine}, by_byte ? InA::argument : InA::second_scratch_byte);
}

Argument remainder_place(Context& context) {
    return at(context.checked.symbols.get("temp1", context.out.source()).operand);
}

}  // namespace woodgrain::compiler
