// Statements that may share a line, and that go on to the next one.
#pragma once

#include "tests/compiler/proof/random_values.h"

namespace woodgrain::proof {

class RandomStatements {
public:
    RandomStatements(Dice& dice, const Program& program, RandomValues& values, int section)
        : dice_(dice), program_(program), values_(values), section_(section) {}

    Statement any();
    Statement call_of(int section);
    Statement register_write(Expr value);
    Statement small_variable_change();
    Statement var_change(const Expr& place);
    Statement from_table(const Expr& place, const Expr& index);
    void add_showing(Block& block, const Expr& place);
    std::vector<int> later_sections(Section::Kind kind) const;

private:
    Statement some_call();
    Statement score_change();
    Statement fixed_point_change(const Expr& variable);
    Statement change_in_place();

    Dice& dice_;
    const Program& program_;
    RandomValues& values_;
    int section_;
};

}  // namespace woodgrain::proof
