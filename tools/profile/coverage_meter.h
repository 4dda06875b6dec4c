// Counts the statements that a running program passes through.
//
// An optimised statement may have no instruction of its own, so what is seen is completed from the program's flow
// graph: control got from each statement to the next somehow, and some statements have only one way in or out.
#pragma once

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "emu/console/console.h"
#include "tools/profile/coverage.h"
#include "tools/profile/statement_tracker.h"

namespace woodgrain::tools {

class CoverageMeter : public emu::InstructionObserver {
public:
    explicit CoverageMeter(const CodeMap& map);

    void executed(const emu::ExecutedInstruction& instruction) override;
    // Call it when the console has been restored to another moment.
    void lose_track() { last_.reset(); }

    // Of the lines of BASIC. A block of assembly counts as its `asm` line.
    Coverage coverage() const;

private:
    struct Count {
        std::size_t place = 0;  // of the instruction that is counted: the first to have run
        std::uint64_t runs = 0;
    };

    std::vector<std::uint32_t> passed_between(std::uint32_t from, std::uint32_t to) const;
    std::vector<std::uint64_t> runs_of_statements() const;

    const CodeMap& map_;
    StatementTracker statements_;
    std::vector<std::uint32_t> owners_;  // by statement: itself, or the `asm` above a line of assembly
    std::vector<bool> has_own_code_;
    std::vector<Count> counts_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> steps_;  // from one statement to another
    std::optional<std::uint32_t> last_;
    std::uint8_t stack_pointer_ = 0xFF;
};

}  // namespace woodgrain::tools
