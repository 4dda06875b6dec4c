// Turns expressions as written into checked values, applying batari Basic's rules for rand and fixed point.
// Mistakes are thrown as InputError.
#pragma once

#include "compiler/sema/analysis.h"
#include "compiler/sema/value.h"

namespace woodgrain::compiler {

class Resolver {
public:
    explicit Resolver(Analysis& analysis) : analysis_(analysis), messages_(analysis.messages) {}

    Analysis& analysis() const { return analysis_; }

    // The bank whose code is being analysed.
    void enter_bank(Bank bank) { bank_ = bank; }
    Bank bank() const { return bank_; }

    // A byte. On its own, `rand` does not step here.
    Value value(const Expr& expr);
    // The right side of an assignment to a byte.
    Value assigned_value(const Expr& expr, bool is_decimal);
    Value condition(const Expr& expr);
    // A variable or an element that can be assigned to.
    Value place(const Expr& expr);
    // The right side of an assignment to `target`, an 8.8 or 4.4 variable.
    WideValue value_8_8(const Expr& expr);
    Value value_4_4(const Expr& expr, const Expr& target);

    // The symbol that `expr` names, if it is a name at all. Throws for an unknown one.
    const Symbol* symbol_of(const Expr& expr) const;
    SymbolKind kind_of(const Expr& expr) const;
    // The byte with just the bit of `variable{bit}` set.
    Value mask_of(const Expr& bit);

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
    Value stepping_value(const Expr& expr);
    Value compared_value(const Expr& expr);
    Value whole_scale(const Expr& expr);
    void warn_if_rand(const Expr& expr);
    Value comparison(const Expr& expr);
    std::optional<Value> fixed_point_comparison(const Expr& expr);
    std::optional<Value> control(const Expr& name) const;
    Value collision(const Expr& call) const;
    Value sixteenths(const Expr& expr);
    bool is_condition(const Expr& expr) const;
    bool is_rand(const Expr& expr) const;
    Feature* owner_of(const Expr& expr) const;
    bool has_fixed_point(const Expr& expr) const;

    Analysis& analysis_;
    Messages& messages_;
    Bank bank_{1};
    std::vector<bool> decimal_modes_{false};  // `dec` holds in an assignment, but not in its indexes
};

}  // namespace woodgrain::compiler
