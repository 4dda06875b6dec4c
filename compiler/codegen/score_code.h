#pragma once

#include "compiler/sema/bound.h"

namespace woodgrain::compiler {

// `score = value`, in six decimal digits.
void assign_score(Context& context, const bound::AssignScore& sum);

}  // namespace woodgrain::compiler
