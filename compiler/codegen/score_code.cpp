// The score is three bytes of packed decimal, highest first. A number gives six digits, and a variable two.
#include "compiler/codegen/score_code.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/codegen/context.h"

namespace woodgrain::compiler {

using enum isa::Mnemonic;

namespace {

constexpr int score_limit = 1'000'000;

struct ScoreTerm {
    const Expr* expr = nullptr;
    bool is_added = true;
};

void flatten_terms(const Expr& expr, bool is_added, std::vector<ScoreTerm>& terms) {
    if (expr.kind == Expr::Kind::negate) return flatten_terms(expr.operands[0], !is_added, terms);
    if (!expr.is_binary(Operator::add) && !expr.is_binary(Operator::subtract))
        return terms.push_back({&expr, is_added});
    flatten_terms(expr.operands[0], is_added, terms);
    flatten_terms(expr.operands[1], is_added == (expr.op == Operator::add), terms);
}

int packed(int number) { return number == 0 ? 0 : packed(number / 10) << 4 | number % 10; }

// $10 is ten, as it is in a variable; a number with a hexadecimal letter is itself.
int unpacked(int digits) {
    int number = 0;
    for (int shift = 20; shift >= 0; shift -= 4) {
        if ((digits >> shift & 15) > 9 || digits >> 24 != 0) return digits;
        number = number * 10 + (digits >> shift & 15);
    }
    return number;
}

class ScoreCode {
public:
    explicit ScoreCode(Context& context) : context_(context), out_(context.out), score_(context.address("score")) {}

    void assign(const Expr& value) {
        std::vector<ScoreTerm> terms;
        flatten_terms(value, true, terms);
        const auto itself = std::find_if(terms.begin(), terms.end(),
                                         [&](const ScoreTerm& term) { return term.is_added && is_score(*term.expr); });
        bool keeps_score = itself != terms.end();
        if (keeps_score) {
            terms.erase(itself);
        } else if (terms.size() == 2 && points(*terms[0].expr) == 0) {
            keeps_score = true;
            context_.messages.warn(Warning::score_adds, terms[0].expr->span,
                                   "this changes the score instead of setting it",
                                   "as in batari Basic, the 0 stands for `score`");
        }
        int total = 0;
        std::vector<std::pair<Value, bool>> variables;
        for (const ScoreTerm& term : terms) {
            if (const auto number = points(*term.expr)) {
                total = (total + (term.is_added ? *number : -*number)) % score_limit;
            } else {
                variables.emplace_back(context_.resolver.assigned_value(*term.expr, false), term.is_added);
            }
        }
        // They may be bytes of the score itself, so all are read before it changes.
        for (std::size_t i = 0; i < variables.size(); ++i) {
            if (i > 0) out_.emit(pha);
            context_.values.load_a(variables[i].first);
        }
        if (!keeps_score) set((total + score_limit) % score_limit, !variables.empty());
        for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
            if (variable != variables.rbegin()) out_.emit(pla);
            change_by_a(variable->second);
        }
        if (keeps_score && total != 0) change(std::abs(total), total > 0);
    }

private:
    bool is_score(const Expr& expr) const {
        const Symbol* symbol = context_.resolver.symbol_of(expr);
        return symbol != nullptr && symbol->operand.name() == "score";
    }

    std::optional<int> points(const Expr& expr) const {
        std::optional<int> number;
        if (expr.kind == Expr::Kind::number) {
            const bool is_decimal = expr.text[0] != '$' && expr.text[0] != '%';
            number = !is_decimal ? unpacked(expr.value) : expr.text.size() > 9 ? score_limit : std::stoi(expr.text);
        } else if (expr.is_binary(Operator::multiply)) {
            const auto a = points(expr.operands[0]);
            const auto b = points(expr.operands[1]);
            if (a && b) number = static_cast<int>(std::min<std::int64_t>(std::int64_t{*a} * *b, score_limit));
        } else if (const Symbol* symbol = context_.resolver.symbol_of(expr);
                   symbol != nullptr && symbol->kind == SymbolKind::constant) {
            number = symbol->operand.value;
            if (number && symbol->is_hex) number = unpacked(*number);
        }
        if (number && std::abs(*number) >= score_limit)
            throw InputError(expr.span, fmt::format("{} does not fit in the score's six digits", expr.span.text()));
        return number;
    }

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

void assign_score(Context& context, const Expr& value) { ScoreCode(context).assign(value); }

}  // namespace woodgrain::compiler
