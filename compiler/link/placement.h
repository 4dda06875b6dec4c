// Packs a bank from both ends, so that its free space is one run that a table of that size could use.
//
// Code and ordinary tables go up from the bottom. What must not cross a page goes down from the top, each page
// filled as fully as a subset sum allows; what may lie anywhere bridges the gaps that are left.
#pragma once

#include <vector>

#include "compiler/link/piece.h"

namespace woodgrain::compiler::link {

// Free bytes within the code.
struct Gap {
    int start = 0;
    int end = 0;
};

struct Room {
    int code_end = 0;
    int top = 0;
    bool has_hotspots = false;
    int read_ports_end = 0;  // see Cartridge
};

// Sets each piece's offset, and gives the free bytes, or minus the bytes that are lacking. Room that is to spare goes
// on keeping tables away from the ports and in their order; it still counts as free.
int place_pieces(const std::vector<Piece*>& pieces, const Room& room);

// The same, after as many as fit have gone into the gaps.
int place_pieces(std::vector<Piece*> pieces, const Room& room, const std::vector<Gap>& gaps);

}  // namespace woodgrain::compiler::link
