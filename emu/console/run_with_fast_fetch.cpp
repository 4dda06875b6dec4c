#include "emu/console/direct_bus.h"

namespace woodgrain::emu {

void run_with_fast_fetch(Alu& registers, Board& board) { run_on_direct_bus<true>(registers, board); }

}  // namespace woodgrain::emu
