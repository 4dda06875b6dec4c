// Plays a game by itself, in search of a bug.
//
// The search goes in rounds. Each of a round's trips starts from a saved moment, plays at random for a while, and
// brings back the moments at which it saw something new. Trips share nothing while they run, and what they bring is
// taken in their order, so the result depends on the seed and not on the number of threads.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/explore/referee.h"
#include "tools/regress/recording.h"

namespace woodgrain::tools {

// Calls `task` once for each number below `count`, in any order and on any threads, and returns when all are done.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

struct ExploreOptions {
    FrameNumber frames = 200'000;  // in all, shrinking included
    std::uint64_t seed = 0;
    std::vector<AlwaysLine> always;
    // The default is the game's usual length, unless an `always` line names `scanlines`.
    std::optional<int> most_scanlines;
    bool is_guided = true;  // or else it is one long random play, for comparison
    ForEach for_each;       // without it, everything runs on the caller's thread
    std::function<void(FrameNumber spent)> on_progress;
};

struct Exploration {
    std::optional<Bug> bug;
    InputScript script;  // that leads to it from power-on
    Rules rules;
    FrameNumber frames_searched = 0;
    FrameNumber frames_shrinking = 0;
    FrameNumber furthest_frame = 0;
    std::size_t values_seen = 0;  // of bytes of RAM
    Coverage coverage;
};

// The play's own script comes first, and the search may branch off anywhere in it. Throws InputError.
Exploration explore(Play play, const ExploreOptions& options);

// Throws InputError.
std::vector<AlwaysLine> always_lines(const TestFile& test, const Play& play);

// A test that fails because of the bug, which there must be.
std::string test_of_bug(const Exploration& found, const Recording::Setting& setting);

}  // namespace woodgrain::tools
