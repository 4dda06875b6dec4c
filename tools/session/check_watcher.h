// Watches a running game for the limits that the compiler could not check, such as an index past its table's end.
#pragma once

#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "tools/profile/statement_tracker.h"
#include "tools/session/game.h"
#include "tools/session/stream_watcher.h"

namespace woodgrain::tools {

// For a console that is about to run the check's instruction. Nothing if the limit is kept.
std::optional<std::string> describe_failure(const compiler::RunTimeCheck& check, const emu::Console& console);

class CheckWatcher : public emu::InstructionObserver {
public:
    // It does not attach itself: give it to Console::observe, or pass instructions on to it from another observer.
    CheckWatcher(const Game& game, const emu::Console& console);

    void executed(const emu::ExecutedInstruction& instruction) override;

    // In the order that they happened, and at most one for each line of BASIC.
    const std::vector<Diagnostic>& failures() const { return failures_; }

private:
    void watch_streams(const emu::ExecutedInstruction& instruction);

    const Game& game_;
    const emu::Console& console_;
    StatementTracker statements_;
    std::unordered_multimap<std::size_t, const compiler::RunTimeCheck*> checks_;  // by CodePlace::index
    std::vector<bool> has_check_;        // likewise, and far quicker to ask at every instruction
    std::optional<std::uint32_t> line_;  // that is running, or that called the routine that is
    std::set<std::uint32_t> failed_lines_;
    std::vector<Diagnostic> failures_;
    StreamWatcher streams_{game_.streams};
};

}  // namespace woodgrain::tools
