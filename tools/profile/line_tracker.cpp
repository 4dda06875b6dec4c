#include "tools/profile/line_tracker.h"

#include <utility>

namespace woodgrain::tools {

std::optional<std::uint32_t> LineTracker::follow(const emu::ExecutedInstruction& instruction) {
    const std::uint8_t before = std::exchange(stack_pointer_, instruction.stack_pointer);
    // Lines that ran deeper have returned, as a `vblank` block does to the kernel.
    while (!levels_.empty() && levels_.back().stack_pointer < before) levels_.pop_back();
    if (const auto origins = map_.origins_of(instruction.bank, instruction.address)) {
        if (levels_.empty() || levels_.back().stack_pointer != before) levels_.push_back({before});
        levels_.back().line = map_.statements[statements_.follow(*origins, before)].line;
    }
    return levels_.empty() ? std::nullopt : std::optional(levels_.back().line);
}

}  // namespace woodgrain::tools
