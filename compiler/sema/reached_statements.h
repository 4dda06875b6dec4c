// Which statements can run, as the program is written. It errs only towards "can".
#pragma once

#include <optional>
#include <set>

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

// Nothing unless constants decide it.
std::optional<bool> constant_test(const Expr& condition, const Symbols& symbols);

// Whether it only does something when it runs, and declares nothing.
bool is_action(const Statement& statement, const Analysis& analysis);

// Its variables, tables, routines and labels.
void add_names(const Statement& statement, WordSet& names);

enum class ConstantTests { go_either_way, decide };

// Nothing if the program's jumps are too tangled to follow quickly.
std::optional<std::set<const Statement*>> find_reached(const Analysis& analysis, ConstantTests tests);

}  // namespace woodgrain::compiler
