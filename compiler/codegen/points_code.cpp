// A binary number becomes digits by doubling, in decimal, once for each of its bits from the top. The digits grow in
// the three scratch bytes, lowest first.
#include "compiler/codegen/points_code.h"

#include <fmt/core.h>

#include "compiler/codegen/context.h"
#include "compiler/codegen/long_scratch.h"
#include "compiler/codegen/pair_code.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

class PointsCode {
public:
    explicit PointsCode(Context& context)
        : context_(context), out_(context.out), digits_(long_scratch(context)), score_(context.address("score")) {}

    void add(const bound::AddPoints& points) {
        const ir::BlockId convert = load_for_conversion(points.amount, points.is_signed);
        const std::string name = fmt::format("wg_{}_points{}", points.is_added ? "add" : "take", points.hundreds);
        call_with_long_scratch(context_, {convert, out_.routine(name, [&] { write_sum(points); })});
    }

    void multiply(const Value& factor) {
        context_.values.load_a(factor);
        call_with_long_scratch(context_, {out_.routine("wg_multiply_score", [&] { write_product(); })});
    }

    void load_order(const Value& order) {
        const ir::BlockId convert = load_for_conversion(order.parts[0], order.signs.left);
        call_with_long_scratch(context_, {convert, out_.routine("wg_compare_score", [&] { write_comparison(); })});
    }

private:
    Argument score_byte(int from_lowest) const { return at(score_.plus(2 - from_lowest)); }
    Argument digit_pair(int from_lowest) const { return digits_[static_cast<std::size_t>(from_lowest)]; }

    void answer(int number) {
        out_.emit(lda, immediate(number));
        out_.leave(true);
    }

    void fill_digits() {
        for (const Argument& digits : digits_) out_.emit(sta, digits);
    }

    void add_to_digits(const std::function<Argument(int)>& other) {
        out_.emit(sed);
        for (int i = 0; i < 3; ++i) {
            out_.emit(lda, digit_pair(i));
            out_.emit(adc, other(i));
            out_.emit(sta, digit_pair(i));
        }
        out_.emit(cld);
    }

    // Moves A to X, clears the digits, and starts a loop of eight passes that Y counts.
    ir::BlockId start_on_byte() {
        const ir::BlockId loop = out_.new_block();
        out_.emit(tax);
        out_.emit(lda, immediate(0));
        fill_digits();
        out_.emit(ldy, immediate(8));
        out_.place(loop);
        return loop;
    }

    void write_sum(const bound::AddPoints& points) {
        out_.emit(sed);
        out_.emit(points.is_added ? clc : sec);
        for (int i = points.hundreds; i < 3; ++i) {
            out_.emit(lda, score_byte(i));
            out_.emit(points.is_added ? adc : sbc, digit_pair(i - points.hundreds));
            out_.emit(sta, score_byte(i));
        }
        out_.emit(cld);
        out_.leave();
    }

    // For each bit of A from the top, the digits double, and gain the score if the bit is set.
    void write_product() {
        const ir::BlockId skip = out_.new_block();
        const ir::BlockId loop = start_on_byte();
        out_.emit(clc);
        add_to_digits([&](int i) { return digit_pair(i); });
        for (const isa::Mnemonic mnemonic : {txa, asl, tax}) out_.emit(mnemonic);
        out_.branch(bcc, skip);
        out_.emit(clc);
        add_to_digits([&](int i) { return score_byte(i); });
        out_.place(skip);
        out_.emit(dey);
        out_.branch(bne, loop);
        for (int i = 0; i < 3; ++i) {
            out_.emit(lda, digit_pair(i));
            out_.emit(sta, score_byte(i));
        }
        out_.leave();
    }

    void write_comparison() {
        const ir::BlockId differs = out_.new_block();
        const ir::BlockId greater = out_.new_block();
        out_.emit(lda, digit_pair(2));
        out_.branch(bmi, greater);  // Only a negative number starts with a 9.
        for (int i = 2; i >= 0; --i) {
            out_.emit(lda, score_byte(i));
            out_.emit(cmp, digit_pair(i));
            out_.branch(bne, differs);
        }
        answer(1);
        out_.place(differs);
        out_.branch(bcs, greater);
        answer(0);
        out_.place(greater);
        answer(2);
    }

    // Gives the routine that turns what it has loaded into digits.
    ir::BlockId load_for_conversion(const Value& pair, bool is_signed) {
        if (pair.kind == Value::Kind::pair && pair.parts[0].known() == 0) {
            context_.values.load_a(pair.parts[1]);
            return out_.routine("wg_byte_to_digits", [&] { write_byte_conversion(); });
        }
        PairCode(context_).load(pair);
        return out_.routine(is_signed ? "wg_signed_to_digits" : "wg_pair_to_digits",
                            [&] { write_pair_conversion(is_signed); });
    }

    void write_byte_conversion() {
        const ir::BlockId loop = start_on_byte();
        for (const isa::Mnemonic mnemonic : {txa, asl, tax}) out_.emit(mnemonic);
        add_to_digits([&](int i) { return digit_pair(i); });
        out_.emit(dey);
        out_.branch(bne, loop);
        out_.leave();
    }

    // A 1 follows the bits through Y and X, and ends the loop as it leaves. A negative number starts from 999999,
    // which is -1.
    void write_pair_conversion(bool is_signed) {
        const ir::BlockId fill = out_.new_block();
        const ir::BlockId loop = out_.new_block();
        const ir::BlockId doubling = out_.new_block();
        const ir::BlockId done = out_.new_block();
        out_.emit(lda, immediate(0));
        if (is_signed) {
            out_.emit(cpy, immediate(Operand::hex(0x80)));
            out_.branch(bcc, fill);
            out_.emit(lda, immediate(Operand::hex(0x99)));
        }
        out_.place(fill);
        fill_digits();
        out_.emit(sec);
        out_.place(loop);
        for (const isa::Mnemonic mnemonic : {txa, rol, tax, tya, rol, tay}) out_.emit(mnemonic);
        out_.branch(bne, doubling);
        out_.emit(txa);
        out_.branch(beq, done, doubling);
        out_.place(doubling);
        add_to_digits([&](int i) { return digit_pair(i); });
        out_.emit(clc);
        out_.jump(loop);
        out_.place(done);
        out_.leave();
    }

    Context& context_;
    Emitter& out_;
    std::vector<Argument> digits_;
    Operand score_;
};

}  // namespace

void add_points(Context& context, const bound::AddPoints& points) { PointsCode(context).add(points); }

void multiply_score(Context& context, const bound::MultiplyScore& product) {
    PointsCode(context).multiply(product.factor);
}

void load_score_order(Context& context, const Value& order) { PointsCode(context).load_order(order); }

}  // namespace woodgrain::compiler
