#pragma once

#include "compiler/ir/program.h"

namespace woodgrain::compiler::opt {

// Stores a table inside another that has the same bytes, or lets it start or end in one. A table that no code reads
// is left whole, since it may be there to hold room.
void overlap_tables(ir::Program& program);

}  // namespace woodgrain::compiler::opt
