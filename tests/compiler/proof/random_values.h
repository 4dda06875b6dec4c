// Random expressions, conditions and places. Indexes are masked so that they stay inside their arrays.
#pragma once

#include "tests/compiler/proof/dice.h"
#include "tests/compiler/proof/tree.h"

namespace woodgrain::proof {

constexpr int table_size = 16;

Expr plain_number(int number);
Expr plain_variable(int cell);
Expr combined(Expr left, Op op, Expr right);
Statement assignment(Expr place, Expr value);

class RandomValues {
public:
    // Adds the names that it uses to the program's declarations.
    RandomValues(Dice& dice, Program& program);

    void enter_section(int number) { section_ = number; }
    int temp_count() const { return uses_high_temps_ ? 6 : 3; }

    Expr number();
    Expr ordinary_variable();
    Expr console_place();  // one that can be read under the same name
    Expr place();
    Expr bit_place();
    Expr byte(int depth);
    Expr below(int power_of_two, int depth);
    Expr condition(int depth);
    Expr packed_decimal(int depth);
    Expr fixed_variable(Expr::Kind kind);
    Expr fixed_value(Expr::Kind format, int depth);
    Op arithmetic_operator();
    Op comparison_operator();

private:
    Expr variable();
    Expr element(int depth, bool may_be_superchip);
    Expr leaf(int depth);
    Expr call(int depth);
    Expr test(int depth);
    Expr fraction(Expr::Kind format);

    Dice& dice_;
    const Program& program_;
    bool uses_high_temps_;
    int variable_count_;  // With few, statements meet in the same ones, which is where an optimiser goes wrong.
    std::vector<int> constants_;
    int section_ = 0;
};

}  // namespace woodgrain::proof
