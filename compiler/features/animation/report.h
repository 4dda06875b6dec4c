// The animation section of `build --report`.
#pragma once

#include "compiler/driver/compiler.h"
#include "compiler/features/animation/tables/looks.h"

namespace woodgrain::compiler::animation {

// `ranges` are the linked ROM's, so the sizes of tables and code are those after optimising.
std::string describe_costs(const Plan& plan, const std::vector<Looks::SheetCost>& sheets,
                           std::span<const RomRange> ranges);

}  // namespace woodgrain::compiler::animation
