// A condition as it is written, before its names are looked up: `lives = 0 || (x > 10 && x < 20)`.
#pragma once

#include <vector>

#include "tools/regress/operand.h"

namespace woodgrain::tools {

enum class Relation { equal, unequal, less, at_most, greater, at_least };

struct ComparisonText {
    Operand left;
    Relation relation = Relation::equal;
    Operand right;
    bool is_flag = false;  // written `alive` or `!alive`, so the right is a 0 that is not in the text
};

struct ConditionText {
    static constexpr int most_comparisons = 1000;
    static constexpr int deepest_brackets = 50;

    enum class Kind { comparison, all, any };

    Span span;
    Kind kind = Kind::comparison;
    ComparisonText comparison;
    std::vector<ConditionText> parts;  // of `all` and `any`
};

// Throws InputError.
ConditionText read_condition(LineScanner& line);

}  // namespace woodgrain::tools
