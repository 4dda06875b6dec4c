// Follows one value that lives in a temp, to find the reads that may come after something else has used the byte.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

#include "compiler/ir/program.h"

namespace woodgrain::compiler::lower {

// A set of what may have happened to it.
using TempStates = std::uint8_t;
namespace temp_state {
constexpr TempStates unset = 1;
constexpr TempStates held = 2;
constexpr TempStates spoiled = 4;  // after it was held
constexpr TempStates foreign = 8;  // assembly or the kernel may have left a result there, on purpose
}  // namespace temp_state

enum class TempEvent { none, sets, spoils, hands_over };

struct TempRules {
    // What an instruction does by itself. Calls of the program's own code are followed unless this gives an event.
    std::function<TempEvent(ir::BlockId, const ir::Instruction&)> event_of;
    std::function<bool(ir::BlockId)> is_set_on_entry;
};

// Each routine is summed up first, so that what one caller brings into it does not reach another's return.
class TempFlow {
public:
    TempFlow(const ir::Program& program, TempRules rules);

    // Before each of the block's instructions.
    std::vector<TempStates> states_in(ir::BlockId id) const;

private:
    using Summary = std::array<TempStates, 4>;  // at the return, for each state on entry

    TempStates enter(ir::BlockId id, TempStates states) const;
    TempStates step(ir::BlockId id, const ir::Instruction& instruction, TempStates states) const;
    TempStates through(ir::BlockId routine, TempStates states) const;
    bool summarise(ir::BlockId id);
    void spread();

    const ir::Program& program_;
    TempRules rules_;
    std::optional<ir::BlockId> vblank_;
    std::vector<Summary> summaries_;
    std::vector<TempStates> on_entry_;
};

}  // namespace woodgrain::compiler::lower
