// Warnings for statements that are legal, but seldom do what their authors expect.
#pragma once

#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler {

void warn_about_surprises(const CheckedProgram& checked, Messages& messages);

}  // namespace woodgrain::compiler
