// Packs a bank from both ends, so that its free space is one run that a table of that size could use.
//
// Code and ordinary tables go up from the bottom. What must not cross a page goes down from the top, each page
// filled as fully as a subset sum allows; what may lie anywhere bridges the gaps that are left.
#pragma once

#include <vector>

#include "compiler/link/piece.h"

namespace woodgrain::compiler::link {

// Sets each piece's offset between `code_end` and `top`, and gives the free bytes, or minus the bytes that are lacking.
// `has_ports` tells that the bank's first page holds registers or RAM.
int place_pieces(const std::vector<Piece*>& pieces, int code_end, int top, bool has_hotspots, bool has_ports);

}  // namespace woodgrain::compiler::link
