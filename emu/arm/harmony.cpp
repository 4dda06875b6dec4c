#include "emu/arm/harmony.h"

#include <algorithm>

#include "emu/arm/arm_fault.h"
#include "emu/arm/thumb_core.h"

namespace woodgrain::emu {

ArmCycles Harmony::call(ArmCycles console_time) {
    const ArmCycles idle = console_time - std::exchange(last_call_, console_time);
    bus_.clock().add(idle.count);
    const ArmCycles cost = run_thumb(bus_);
    busy_cycles_ += cost;
    backlog_ = std::max(backlog_ - idle, ArmCycles{}) + cost;
    if (backlog_ > longest_backlog) {
        throw ArmFault(harmony::thumb_entry, "is called so often that a Harmony would be over a second behind");
    }
    return cost;
}

}  // namespace woodgrain::emu
