// `build --report`: where the bytes, the variables and the stack went.
#pragma once

#include "compiler/driver/compiler.h"
#include "compiler/memory/stack_check.h"
#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

std::string write_report(const Result& result, const Analysis& analysis, const DeepestStack& stack);

}  // namespace woodgrain::compiler
