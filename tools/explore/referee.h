// A console that is played a frame at a time, and watched for everything that counts as a bug.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/explore/moves.h"
#include "tools/explore/sights.h"
#include "tools/profile/coverage_meter.h"
#include "tools/regress/condition.h"
#include "tools/session/check_watcher.h"
#include "tools/session/play.h"

namespace woodgrain::tools {

struct AlwaysLine {
    Condition condition;
    Diagnostic place;
};

struct Rules {
    std::vector<AlwaysLine> always;
    std::optional<int> most_scanlines;  // none if a frame's length is left to the `always` lines
};

struct Bug {
    enum class Kind { long_frame, crash, broken_limit, broken_always };

    Kind kind = Kind::crash;
    FrameNumber frame = 0;
    Diagnostic diagnostic;

    // Whether this is that bug, perhaps met at another time.
    bool is_like(const Bug& other) const;
};

class Referee : private emu::InstructionObserver {
public:
    // Powers on. The play and the rules must outlive this. Throws InputError.
    Referee(const Play& play, const Rules& rules);
    Referee(const Referee&) = delete;  // the console points here
    Referee& operator=(const Referee&) = delete;

    void restore(const emu::SavedState& state);
    // Each of these gives the bug that it met, if any; the console must then be restored.
    std::optional<Bug> play_start_up();
    std::optional<Bug> play_opening_frame();
    // Adds the frame to `played`.
    std::optional<Bug> play(const emu::Controls& controls, Moves& played);

    const emu::Console& console() const { return console_; }
    SightCollector& sights() { return sights_; }
    Coverage coverage() const { return meter_.coverage(); }
    // Since it was made. A frame that waits without drawing counts as all those that it lasted.
    FrameNumber frames_spent() const { return frames_spent_; }

private:
    void executed(const emu::ExecutedInstruction& instruction) override;
    template <typename Run>
    std::optional<Bug> watch(const emu::Controls& held, Run run);
    void observe();
    // Gives whether the frame has ended already.
    bool run_through_picture();
    void run_with_nudges(Move& move);
    std::optional<Bug> judge() const;

    const Play& play_;
    const Rules& rules_;
    emu::Console console_;
    SightCollector sights_;
    CoverageMeter meter_;
    std::optional<CheckWatcher> checks_;
    bool has_run_line_ = false;
    std::map<std::size_t, bool> starts_picture_;  // by the CodePlace::index at which a frame starts
    bool may_be_long_ = false;                    // this frame, since the game restarted or waited for the player
    FrameNumber frames_spent_ = 0;
};

}  // namespace woodgrain::tools
