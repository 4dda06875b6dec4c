// Games spend a quarter of each frame in a loop such as
//
//     wait  lda INTIM   ; or LDX, LDY or BIT, of INTIM or TIMINT
//           cmp #10     ; optional
//           bcs wait    ; any branch that depends on the reading
//
// Each turn overwrites all that the turn before did, so the turns that are sure to go round again can be skipped.
#pragma once

#include "emu/cpu/cycles.h"

namespace woodgrain::emu {

class Board;

// The CPU is about to read the timer at `address`, for an absolute load that ends just before `pc`. Returns a whole
// number of the loop's turns that would change nothing but the time, or zero if there is no such loop.
Cycles idle_time_in_timer_loop(const Board& board, Address address, Address pc);

}  // namespace woodgrain::emu
