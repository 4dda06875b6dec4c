// The animation section of `build --report`.
#pragma once

#include "compiler/animation/tables/looks.h"
#include "compiler/driver/compiler.h"

namespace woodgrain::compiler::animation {

// `ranges` are the linked ROM's, so the sizes of tables and code are those after optimising.
std::string describe_costs(const Plan& plan, const std::vector<Looks::SheetCost>& sheets,
                           std::span<const RomRange> ranges);

}  // namespace woodgrain::compiler::animation
