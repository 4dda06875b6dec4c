#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

// Gives the `differs-from-bb` warning at each line whose values, tests or loops batari Basic works out otherwise.
void note_differences(const Analysis& analysis);

}  // namespace woodgrain::compiler
