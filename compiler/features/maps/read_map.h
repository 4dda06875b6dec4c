// From a declaration, and its image if it has one, to the blocks of a map.
#pragma once

#include "compiler/features/maps/map.h"
#include "compiler/sema/analysis.h"
#include "compiler/syntax/map_ast.h"

namespace woodgrain::compiler::maps {

// Fills in the rows and their colours. Throws InputError, and then leaves the map without rows.
void read_map(const ast::Map& written, const Analysis& analysis, Map& map);

}  // namespace woodgrain::compiler::maps
