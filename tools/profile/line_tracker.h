// Tells which line of the program an instruction runs for: its own, or the one that called the routine or kernel.
#pragma once

#include <optional>
#include <vector>

#include "emu/console/console.h"
#include "tools/profile/statement_tracker.h"

namespace woodgrain::tools {

class LineTracker {
public:
    explicit LineTracker(const CodeMap& map) : map_(map), statements_(map) {}

    // Call it for every instruction. Gives an index in CodeMap::lines, or nothing in the start-up code.
    std::optional<std::uint32_t> follow(const emu::ExecutedInstruction& instruction);

private:
    struct Level {
        std::uint8_t stack_pointer = 0;
        std::uint32_t line = 0;
    };

    const CodeMap& map_;
    StatementTracker statements_;
    std::vector<Level> levels_;  // the last line to run at each depth of the stack, deepest last
    std::uint8_t stack_pointer_ = 0xFF;
};

}  // namespace woodgrain::tools
