// 8.8 arithmetic. The usual sum of two values goes straight to its variable; anything longer is worked out with
// the whole part in Y and the fraction in X.
#include "compiler/codegen/wide_code.h"

#include "compiler/codegen/context.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

bool is_two_operands(const WideValue& value) {
    return value.kind == WideValue::Kind::bytes &&
           (value.whole.kind == Value::Kind::constant || value.whole.kind == Value::Kind::load);
}

class WideCode {
public:
    explicit WideCode(Context& context)
        : out_(context.out), values_(context.values), scratch_(at(out_.program().scratch[0])) {}

    void assign(const bound::AssignWide& target, const WideValue& value) {
        const Argument whole = at(target.whole);
        const Argument fraction = at(target.fraction);
        if (value.kind == WideValue::Kind::bytes) {
            values_.load_a(value.whole);
            if (value.fraction != Value::load(target.whole) && target.whole != target.fraction) {
                out_.emit(sta, whole);
                values_.load_a(value.fraction);
                return out_.emit(sta, fraction);
            }
            out_.emit(ldx, values_.argument_for(value.fraction));
            out_.emit(stx, fraction);
            return out_.emit(sta, whole);
        }
        const bool is_sum = value.kind == WideValue::Kind::sum || value.kind == WideValue::Kind::difference;
        if (is_sum && assign_short_sum(target, value)) return;
        if (is_sum && assign_long_sum(target, value)) return;
        load(value);
        out_.emit(stx, fraction);
        out_.emit(sty, whole);
    }

private:
    bool assign_short_sum(const bound::AssignWide& target, const WideValue& sum) {
        const bool adds = sum.kind == WideValue::Kind::sum;
        const WideValue& left = sum.parts[0];
        const WideValue& right = sum.parts[1];
        const Value whole = Value::load(target.whole);
        const Value fraction = Value::load(target.fraction);
        if (left.kind != WideValue::Kind::bytes || right.kind != WideValue::Kind::bytes) return false;
        if (right.fraction.known() == 0 && left.fraction == fraction) {
            values_.assign(whole,
                           Value::arithmetic(adds ? Operator::add : Operator::subtract, left.whole, right.whole));
            return true;
        }
        if (!is_two_operands(left) || !is_two_operands(right) || left.whole == fraction || right.whole == fraction)
            return false;
        values_.load_a(left.fraction);
        out_.emit(adds ? clc : sec);
        out_.emit(adds ? adc : sbc, values_.argument_for(right.fraction));
        out_.emit(sta, at(target.fraction));
        if (left.whole == whole && right.whole.known() == 0) {
            const ir::BlockId done = out_.new_block();
            out_.branch(adds ? bcc : bcs, done);
            values_.step(whole, adds);
            out_.place(done);
            return true;
        }
        values_.load_a(left.whole);
        out_.emit(adds ? adc : sbc, values_.argument_for(right.whole));
        out_.emit(sta, at(target.whole));
        return true;
    }

    // Where one side is a plain value, each byte of the sum can be stored as it comes.
    bool assign_long_sum(const bound::AssignWide& target, const WideValue& sum) {
        const bool adds = sum.kind == WideValue::Kind::sum;
        const bool is_swapped = adds && is_two_operands(sum.parts[0]) && sum.parts[1].kind == WideValue::Kind::widened;
        const WideValue& plain = sum.parts[is_swapped ? 0 : 1];
        if (!is_two_operands(plain) || plain.whole == Value::load(target.fraction)) return false;
        load(sum.parts[is_swapped ? 1 : 0]);
        out_.emit(txa);
        out_.emit(adds ? clc : sec);
        out_.emit(adds ? adc : sbc, values_.argument_for(plain.fraction));
        out_.emit(sta, at(target.fraction));
        out_.emit(tya);
        out_.emit(adds ? adc : sbc, values_.argument_for(plain.whole));
        out_.emit(sta, at(target.whole));
        return true;
    }

    void load(const WideValue& value) {
        switch (value.kind) {
            case WideValue::Kind::bytes:
                values_.load_a(value.whole);
                out_.emit(tay);
                return out_.emit(ldx, values_.argument_for(value.fraction));
            case WideValue::Kind::widened:
                values_.load_a(value.whole);
                out_.call(out_.routine("wg_widen", [&] { write_widen(); }));
                return out_.emit(tax);
            case WideValue::Kind::sum:
            case WideValue::Kind::difference: return load_sum(value);
            default: return load_scaled_wide(value);
        }
    }

    void load_sum(const WideValue& sum) {
        const bool adds = sum.kind == WideValue::Kind::sum;
        const bool is_swapped = adds && is_two_operands(sum.parts[0]) && sum.parts[1].kind == WideValue::Kind::widened;
        const WideValue& right = sum.parts[is_swapped ? 0 : 1];
        load(sum.parts[is_swapped ? 1 : 0]);
        const bool is_pushed = !is_two_operands(right);
        if (is_pushed) {
            push();
            load(right);
        }
        if (is_pushed) out_.emit(stx, scratch_);
        out_.emit(is_pushed ? pla : txa);
        out_.emit(adds ? clc : sec);
        out_.emit(adds ? adc : sbc, is_pushed ? scratch_ : values_.argument_for(right.fraction));
        out_.emit(tax);
        if (is_pushed) out_.emit(sty, scratch_);
        out_.emit(is_pushed ? pla : tya);
        out_.emit(adds ? adc : sbc, is_pushed ? scratch_ : values_.argument_for(right.whole));
        out_.emit(tay);
    }

    void load_scaled_wide(const WideValue& scaled) {
        const bool multiplies = scaled.kind == WideValue::Kind::product;
        load(scaled.parts[0]);
        const int amount = scaled.whole.known().value_or(0);
        if (amount > 0 && (amount & (amount - 1)) == 0) {
            out_.emit(stx, scratch_);
            out_.emit(tya);
            for (int rest = amount; rest > 1; rest /= 2) {
                out_.emit(multiplies ? asl : lsr, multiplies ? scratch_ : Argument{});
                out_.emit(multiplies ? rol : ror, multiplies ? Argument{} : scratch_);
            }
            out_.emit(tay);
            return out_.emit(ldx, scratch_);
        }
        const std::vector<Operand>& scratch = out_.program().scratch;
        if (scratch.size() < 3) {
            throw InputError(out_.source(),
                             "scaling an 8.8 value needs three of temp1 to temp7 that the program never uses",
                             "a power of two needs none");
        }
        push();
        values_.load_a(scaled.whole);
        out_.emit(sta, at(scratch[2]));
        out_.emit(pla);
        out_.emit(sta, at(scratch[0]));
        out_.emit(pla);
        out_.emit(sta, at(scratch[1]));
        const auto write = [&] {
            multiplies ? write_product(at(scratch[0]), at(scratch[1]), at(scratch[2]))
                       : write_quotient(at(scratch[0]), at(scratch[1]), at(scratch[2]));
        };
        out_.call(out_.routine(multiplies ? "wg_multiply_8_8" : "wg_divide_8_8", write));
    }

    void push() {
        for (const isa::Mnemonic mnemonic : {tya, pha, txa, pha}) out_.emit(mnemonic);
    }

    // Leaves the fraction in A, where a sum wants it first.
    void write_widen() {
        const ir::BlockId done = out_.new_block();
        for (const isa::Mnemonic mnemonic : {tax, lsr, lsr, lsr, lsr}) out_.emit(mnemonic);
        out_.emit(cpx, immediate(Operand::hex(0x80)));
        out_.branch(bcc, done);
        out_.emit(ora, immediate(Operand::hex(0xF0)));
        out_.place(done);
        for (const isa::Mnemonic mnemonic : {tay, txa, asl, asl, asl, asl}) out_.emit(mnemonic);
        out_.leave(true);
    }

    void write_product(const Argument& low, const Argument& high, const Argument& factor) {
        const ir::BlockId loop = out_.new_block();
        const ir::BlockId skip = out_.new_block();
        out_.emit(ldx, immediate(0));
        out_.emit(ldy, immediate(0));
        out_.place(loop);
        out_.emit(lsr, factor);
        out_.branch(bcc, skip);
        out_.emit(txa);
        out_.emit(clc);
        out_.emit(adc, low);
        out_.emit(tax);
        out_.emit(tya);
        out_.emit(adc, high);
        out_.emit(tay);
        out_.place(skip);
        out_.emit(asl, low);
        out_.emit(rol, high);
        out_.emit(lda, factor);
        out_.branch(bne, loop);
        out_.leave(true);
    }

    // As with bytes, dividing by 0 changes nothing.
    void write_quotient(const Argument& low, const Argument& high, const Argument& divisor) {
        const ir::BlockId loop = out_.new_block();
        const ir::BlockId subtract = out_.new_block();
        const ir::BlockId skip = out_.new_block();
        const ir::BlockId done = out_.new_block();
        out_.emit(lda, divisor);
        out_.branch(beq, done);
        out_.emit(lda, immediate(0));
        out_.emit(ldx, immediate(16));
        out_.place(loop);
        out_.emit(asl, low);
        out_.emit(rol, high);
        out_.emit(rol);
        out_.branch(bcs, subtract);
        out_.emit(cmp, divisor);
        out_.branch(bcc, skip, subtract);
        out_.place(subtract);
        out_.emit(sbc, divisor);
        out_.emit(inc, low);
        out_.place(skip);
        out_.emit(dex);
        out_.branch(bne, loop, done);
        out_.place(done);
        out_.emit(ldx, low);
        out_.emit(ldy, high);
        out_.leave(true);
    }

    Emitter& out_;
    ValueCode& values_;
    Argument scratch_;
};

}  // namespace

void assign_wide(Context& context, const bound::AssignWide& assignment) {
    WideCode(context).assign(assignment, assignment.value);
}

}  // namespace woodgrain::compiler
