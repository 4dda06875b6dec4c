// The score is three bytes of packed decimal, highest first. A number gives six digits, and a variable two.
#include "compiler/codegen/score_code.h"

#include <array>

#include "compiler/codegen/context.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

int packed(int number) { return number == 0 ? 0 : packed(number / 10) << 4 | number % 10; }

class ScoreCode {
public:
    explicit ScoreCode(Context& context) : context_(context), out_(context.out), score_(context.address("score")) {}

    void assign(const bound::AssignScore& sum) {
        // The terms may be bytes of the score itself, so all are read before it changes.
        for (std::size_t i = 0; i < sum.terms.size(); ++i) {
            if (i > 0) out_.emit(pha);
            context_.values.load_a(sum.terms[i].digits);
        }
        if (!sum.adds_to_score) set(sum.points, !sum.terms.empty());
        for (auto term = sum.terms.rbegin(); term != sum.terms.rend(); ++term) {
            if (term != sum.terms.rbegin()) out_.emit(pla);
            change_by_a(term->is_added);
        }
        if (sum.adds_to_score && sum.points != 0) change(std::abs(sum.points), sum.points > 0);
    }

private:
    Argument byte(int from_lowest) const { return at(score_.plus(2 - from_lowest)); }
    static Argument digits(int number, int from_lowest) {
        return immediate(Operand::hex(packed(number) >> (8 * from_lowest) & 0xFF));
    }

    void set(int number, bool keeps_a) {
        for (int i = 0; i < 3; ++i) {
            out_.emit(keeps_a ? ldx : lda, digits(number, i));
            out_.emit(keeps_a ? stx : sta, byte(i));
        }
    }

    void change(int number, bool adds) {
        int lowest = 0;
        while (digits(number, lowest).operand.value == 0) ++lowest;
        if (adds && packed(number) >> (8 * lowest) <= 0xFF && lowest < 2) {
            out_.emit(lda, digits(number, lowest));
            return out_.call(lowest == 0 ? add_units() : add_hundreds());
        }
        out_.emit(sed);
        out_.emit(adds ? clc : sec);
        carry_on(lowest, number, adds);
    }

    void change_by_a(bool adds) {
        if (adds) return out_.call(add_units());
        const Argument scratch = at(out_.program().scratch[0]);
        out_.emit(sta, scratch);
        out_.emit(lda, byte(0));
        out_.emit(sed);
        out_.emit(sec);
        out_.emit(sbc, scratch);
        out_.emit(sta, byte(0));
        carry_on(1, 0, false);
    }

    void add_a_to(int from_lowest) {
        out_.emit(sed);
        out_.emit(clc);
        out_.emit(adc, byte(from_lowest));
        out_.emit(sta, byte(from_lowest));
    }

    // These add A. Stopping where there is no carry pays for the call.
    ir::BlockId add_units() {
        const ir::BlockId hundreds = add_hundreds();
        const ir::BlockId done = end_of_sum();
        return out_.routine("wg_add_to_score", [&] {
            add_a_to(0);
            out_.branch(bcc, done);
            out_.emit(lda, immediate(1));
            out_.jump(hundreds);
        });
    }

    ir::BlockId add_hundreds() {
        const ir::BlockId done = end_of_sum();
        return out_.routine("wg_add_hundreds", [&] {
            add_a_to(1);
            out_.emit(lda, byte(2));
            out_.emit(adc, immediate(0));
            out_.emit(sta, byte(2));
            out_.jump(done);
        });
    }

    ir::BlockId end_of_sum() {
        return out_.routine("wg_score_added", [&] {
            out_.emit(cld);
            out_.leave();
        });
    }

    void carry_on(int from_lowest, int number, bool adds) {
        for (int i = from_lowest; i < 3; ++i) {
            out_.emit(lda, byte(i));
            out_.emit(adds ? adc : sbc, digits(number, i));
            out_.emit(sta, byte(i));
        }
        out_.emit(cld);
    }

    Context& context_;
    Emitter& out_;
    Operand score_;
};

}  // namespace

void assign_score(Context& context, const bound::AssignScore& sum) { ScoreCode(context).assign(sum); }

}  // namespace woodgrain::compiler
