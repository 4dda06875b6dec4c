// The part of the report that says why each label and table is in its bank.
#pragma once

#include "compiler/banks/dependencies.h"

namespace woodgrain::compiler::banks {

// `banks` is by node.
std::string explain_layout(const ir::Program& program, const Dependencies& dependencies,
                           const std::vector<std::optional<Bank>>& banks);

}  // namespace woodgrain::compiler::banks
