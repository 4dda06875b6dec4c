// `score = …` is a sum of terms: the score itself, perhaps multiplied; constants; packed digits; and binary points.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/sema/bind_statements.h"

namespace woodgrain::compiler {
namespace {

class ScoreBinder {
public:
    explicit ScoreBinder(Resolver& resolver) : resolver_(resolver) {}

    bound::Statement::Content bind(const Expr& value) {
        constexpr int million = 1'000'000;
        add_terms(value, true);
        sum_.points %= million;
        bound::Sequence sequence;
        if (factor_.known() != 0 && factor_.known() != 1) {
            if (!factor_.range.is_within(byte_range))
                throw InputError(value.span, "`score` can be multiplied only by 0 to 255");
            sequence.steps.push_back({{}, bound::MultiplyScore{factor_.low_byte()}});
        }
        sum_.adds_to_score = factor_.known() != 0;
        if (!sum_.adds_to_score) sum_.points = (sum_.points + million) % million;
        if (sequence.steps.empty() && points_.empty()) return sum_;
        if (!sequence.steps.empty() || !sum_.adds_to_score || sum_.points != 0 || !sum_.terms.empty() ||
            points_.size() > 1)
            refuse_bytes_of_score(value);
        sequence.steps.push_back({{}, std::move(sum_)});
        for (bound::AddPoints& points : points_) sequence.steps.push_back({{}, std::move(points)});
        return sequence;
    }

private:
    void add_terms(const Expr& expr, bool is_added) {
        const bool has_score = resolver_.find_score(expr) != nullptr;
        if (const auto points = resolver_.constant_points(expr)) {
            sum_.points += is_added ? *points : -*points;
        } else if (expr.kind == Expr::Kind::negate) {
            add_terms(expr.operands[0], !is_added);
        } else if (is_sum(expr) && (has_score || !expr.is_bracketed)) {
            add_terms(expr.operands[0], is_added);
            add_terms(expr.operands[1], is_added == (expr.op == Operator::add));
        } else if (has_score) {
            add_multiple_of_score(expr, is_added);
        } else if (resolver_.is_packed(expr)) {
            sum_.terms.push_back({resolver_.assigned_value(expr, false), is_added});
        } else {
            add_points(expr, is_added);
        }
    }

    void add_multiple_of_score(const Expr& term, bool is_added) {
        const bool is_product = term.is_binary(Operator::multiply);
        const bool is_first = is_product && resolver_.is_score(term.operands[0]);
        const Expr* factor = is_first || (is_product && resolver_.is_score(term.operands[1]))
                                 ? &term.operands[is_first ? 1 : 0]
                                 : nullptr;
        if (!is_added || (factor != nullptr ? resolver_.find_score(*factor) != nullptr : !resolver_.is_score(term))) {
            throw InputError(
                term.span,
                fmt::format("`{}{}` can't be worked out in the score's six digits", is_added ? "" : "- ",
                            term.span.text()),
                "`score` can be added to, taken from and multiplied; `score[0]` to `score[2]` are its bytes");
        }
        factor_ = calculate(Operator::add, std::move(factor_),
                            factor != nullptr ? resolver_.points(*factor) : Number::constant(1));
    }

    // A product that could pass 16 bits is added two digits of its constant at a time.
    void add_points(const Expr& term, bool is_added) {
        const bool is_product = term.is_binary(Operator::multiply);
        const bool is_first = is_product && resolver_.constant_points(term.operands[0]);
        const auto factor = is_product ? resolver_.constant_points(term.operands[is_first ? 0 : 1]) : std::nullopt;
        if (factor.value_or(0) <= 0) return add_amount(resolver_.points(term), is_added, 0);
        const Expr& written = term.operands[is_first ? 1 : 0];
        const Number count = resolver_.points(written);
        const Range room = count.range.is_signed() ? signed_word_range : word_range;
        const auto fits = [&](std::int64_t by) {
            return count.range.most * by <= room.most && count.range.least * by >= room.least;
        };
        const auto times = [&](int by) { return calculate(Operator::multiply, count, Number::constant(by)); };
        int rest = *factor;
        int hundreds = 0;
        for (; rest >= 100 && (rest % 100 == 0 || !fits(rest)); rest /= 100, ++hundreds) {
            if (rest % 100 == 0) continue;
            Resolver::check_repeatable(count.pair, written);
            add_amount(times(rest % 100), is_added, hundreds);
        }
        add_amount(times(rest), is_added, hundreds);
    }

    void add_amount(Number amount, bool is_added, int hundreds) {
        if (hundreds == 0 && amount.range.is_within({0, 9})) return sum_.terms.push_back({amount.low_byte(), is_added});
        points_.push_back({std::move(amount.pair), amount.range.is_signed(), is_added, hundreds});
    }

    // The sum takes several steps, and the later ones would find the bytes changed.
    void refuse_bytes_of_score(const Expr& value) const {
        const int first = resolver_.analysis().symbols.get("score", value.span).operand.value.value_or(0);
        const auto reads_score = [&](const Value& part) {
            const bool is_read = part.kind == Value::Kind::load || part.kind == Value::Kind::indexed;
            return is_read && part.operand.value >= first && part.operand.value < first + 3;
        };
        const bool is_multiplied = factor_.known() != 0 && factor_.known() != 1;
        if (std::ranges::none_of(points_,
                                 [&](const bound::AddPoints& points) { return points.amount.contains(reads_score); }) &&
            (!is_multiplied ||
             std::ranges::none_of(sum_.terms, [&](const auto& term) { return term.digits.contains(reads_score); })))
            return;
        throw InputError(value.span, "this sum reads a byte of `score` while it changes it",
                         "put that byte in a variable first");
    }

    Resolver& resolver_;
    Number factor_ = Number::constant(0);  // of the score itself
    bound::AssignScore sum_;
    std::vector<bound::AddPoints> points_;
};

}  // namespace

bound::Statement::Content bind_score(const Expr& value, Resolver& resolver) {
    return ScoreBinder(resolver).bind(value);
}

}  // namespace woodgrain::compiler
