// Random expressions, conditions and places. Indexes are masked so that they stay inside their arrays.
#pragma once

#include <initializer_list>
#include <optional>

#include "tests/compiler/proof/random_outline.h"

namespace woodgrain::proof {

Expr plain_number(int number);
Expr plain_fraction(int hundredths);
Expr plain_variable(int cell);
Expr whole_score();
Expr literal_for(Dice& dice, Type type);
Expr combined(Expr left, Op op, Expr right);
Statement assignment(Expr place, Expr value);

class RandomValues {
public:
    // Adds the names that it uses to the program's declarations.
    RandomValues(Dice& dice, Program& program);

    void enter_section(int number);
    bool has_vars() const { return !program_.variables.empty(); }
    int temp_count() const { return uses_high_temps_ ? 6 : 3; }

    Expr number();
    Expr ordinary_variable();
    Expr steady_place();  // whose index changes nothing
    Expr table_entry(Expr index);
    Expr place();
    Expr bit_place();
    Expr byte(int depth);
    Expr below(int power_of_two, int depth);
    Expr condition(int depth);
    Expr joinable_condition(int depth);
    Expr packed_decimal(int depth);
    Op arithmetic_operator();
    Op comparison_operator();

    // Of one of those types, or of any if none is given. `depth` is that of its index.
    std::optional<Expr> var(std::initializer_list<Type> types, int depth);
    Expr call(int section, int depth);
    Expr value_for(Type type, int depth);
    Expr wide(int depth, bool may_act = true);
    Expr wide_operand(int depth, bool may_act);
    Op wide_operator(const Expr& right);
    Expr fixed_variable(Type format);
    Expr fixed_value(Type format, int depth);
    Expr points();

private:
    Expr variable();
    Expr element(int depth);
    Expr leaf(int depth);
    Expr stream_read();
    Expr test(int depth);
    std::optional<Expr> call_giving(std::initializer_list<Type> types, int depth);
    Expr product_of_bytes();
    Expr fixed_test();
    Expr wide_test(int depth);
    Expr score_test();

    Dice& dice_;
    const Program& program_;
    bool uses_high_temps_;
    int variable_count_;  // With few, statements meet in the same ones, which is where an optimiser goes wrong.
    std::vector<int> constants_;
    int section_ = 0;
    std::vector<int> visible_;  // in Program::variables
};

}  // namespace woodgrain::proof
