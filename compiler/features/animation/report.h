// The animation section of `build --report`.
#pragma once

#include "compiler/features/animation/tables/looks.h"

namespace woodgrain::compiler::animation {

// `ranges` are the linked ROM's, so the sizes of tables and code are those after optimising.
std::string describe_costs(const Library& library, const std::vector<Plan>& plans, const std::vector<SheetCost>& sheets,
                           const RomSizes& table_sizes);

}  // namespace woodgrain::compiler::animation
