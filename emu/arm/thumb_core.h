// The ARM7TDMI in Thumb state. The driver calls a program's code as a subroutine, so the core lives for one call.
#pragma once

#include "emu/arm/harmony_bus.h"

namespace woodgrain::emu {

// A tenth of a second: six frames, where a real program has part of one.
inline constexpr ArmCycles longest_arm_call{arm_cycles_per_second.count / 10};

// Runs from `harmony::thumb_entry` until the code returns with BX, and gives the cycles that it took.
// Throws ArmFault if it goes wrong, or is still running after `longest_arm_call`.
ArmCycles run_thumb(HarmonyBus& bus);

}  // namespace woodgrain::emu
