// `build --report`: where the bytes, the variables and the stack went.
#pragma once

#include "compiler/driver/compiler.h"
#include "compiler/driver/stack_check.h"
#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler {

std::string write_report(const Result& result, const CheckedProgram& checked, const DeepestStack& stack);

}  // namespace woodgrain::compiler
