// Turns expressions as written into checked values.
// Mistakes are thrown as InputError.
#pragma once

#include "compiler/sema/analysis.h"
#include "compiler/sema/number.h"
#include "compiler/sema/number_formats.h"

namespace woodgrain::compiler {

class Resolver {
public:
    explicit Resolver(Analysis& analysis) : analysis_(analysis), messages_(analysis.messages) {}

    Analysis& analysis() const { return analysis_; }

    // The bank whose code is being analysed.
    void enter_bank(Bank bank) { bank_ = bank; }
    Bank bank() const { return bank_; }

    // A byte.
    Value value(const Expr& expr);
    // The right side of an assignment to a byte.
    Value assigned_value(const Expr& expr, bool is_decimal);
    Value condition(const Expr& expr);
    // A variable or an element that can be assigned to.
    Value place(const Expr& expr);
    // What `on` chooses by: a number past 255, or below 0, is past every list.
    Value selector(const Expr& expr);
    // The byte of a variable that holds the bit of `variable{bit}`.
    Value place_of_bit(const Expr& bit);

    // The symbol that `expr` names, if it is a name at all. Throws for an unknown one.
    const Symbol* symbol_of(const Expr& expr) const;
    SymbolKind kind_of(const Expr& expr) const;
    // The byte with just the bit of `variable{bit}` set.
    Value mask_of(const Expr& bit);

    // resolve_numbers.cpp
    // The right side of an assignment to `target`, which is signed, a word or fixed-point, in that one's unit.
    Number assigned_number(const Expr& target, const Expr& expr, bool is_decimal);
    Number whole_number(const Expr& expr);
    // The two bytes of a word or of an 8.8 variable.
    Number stored_pair(const Expr& variable);
    // Throws if working it out twice could give two results.
    static void check_repeatable(const Value& value, const Expr& written);

    // resolve_comparisons.cpp
    // Whether a loop whose counter is no plain byte, and has just been stepped, runs again.
    Value loop_goes_on(const Expr& counter, const Expr& start, const Expr& limit, const Expr& step);

    // resolve_score.cpp
    bool is_score(const Expr& expr) const;
    // In the sum itself, and not in an index or an argument.
    const Expr* find_score(const Expr& sum) const;
    std::optional<int> constant_points(const Expr& expr) const;
    // Whether the score takes it as two packed digits.
    bool is_packed(const Expr& amount) const;
    Number points(const Expr& amount);
    bool is_rand(const Expr& expr) const;

    // resolve_variables.cpp
    // The `var` that a name or an element belongs to, if any.
    const Symbol* var_of(const Expr& expr) const;
    // The index of such an element, checked against the array's length; 0 for a `var` that is no array.
    Value index_of(const Expr& expr);
    struct Bit {
        Value byte;
        Value mask;
    };
    bool is_bit_var(const Expr& expr) const;
    Bit bit_of(const Expr& expr);
    Value bit_test(const Expr& expr);
    // Adds the statements that give its held values to their variables, and gives what is left to work out.
    Expr work_out_held(Expr expr, bound::Statements& steps);
    void add_call(const Expr& call, bound::Statements& steps);

private:
    std::optional<Value> after_held_values(const Expr& expr, bool is_test);
    Value function_call(const Expr& call);
    bool makes_call(const Expr& expr) const;

    Value name_value(const Expr& name);
    Value element(const Expr& expr);
    Value arithmetic(const Expr& expr);
    Value call(const Expr& expr);
    [[noreturn]] void refuse_call(const Expr& call) const;
    Value leading_value(const Expr& expr);
    Value stored_byte(const Expr& variable);
    Value masked_byte(const Expr& operand);
    std::optional<Value> negative_quotient(const Expr& division);
    Value bit_value(const Expr& bit);

    Number whole_calculation(const Expr& expr);
    Number fixed_point(const Expr& expr, int unit);
    Number whole_in_units(const Expr& expr, int unit);
    Number whole_scale(const Expr& expr);
    Number remainder(const Expr& expr, Number dividend, const Number& divisor);
    Number apply(Operator op, Number left, Number right);
    Number score_in_points(const Expr& score);
    std::optional<int> exact_value(const Expr& expr) const;
    static void check_remainder_fits(const Expr& division, Range dividend, Range divisor);

    Value comparison(const Expr& expr);
    Value fixed_point_comparison(const Expr& expr);
    Value truth(const Expr& expr);
    Value score_comparison(Operator op, const Expr& score, const Expr& other);
    void refuse_score_sum(const Expr& side) const;

    std::optional<Value> control(const Expr& name) const;
    Value collision(const Expr& call) const;
    bool is_condition(const Expr& expr) const;
    Feature* owner_of(const Expr& expr) const;

    Analysis& analysis_;
    Messages& messages_;
    Bank bank_{1};
    std::vector<bool> reads_whole_score_{false};  // as a word does, where a byte gets the first two digits
    std::vector<bool> decimal_modes_{false};      // `dec` holds in an assignment, but not in its indexes
};

}  // namespace woodgrain::compiler
