#include "emu/console/direct_bus.h"

namespace woodgrain::emu {

void run_directly(Alu& registers, Board& board) { run_on_direct_bus<false>(registers, board); }

}  // namespace woodgrain::emu
