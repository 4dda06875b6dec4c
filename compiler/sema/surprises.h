// Warnings for statements that are legal, but seldom do what their authors expect.
#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

void warn_about_surprises(const Analysis& analysis);

}  // namespace woodgrain::compiler
