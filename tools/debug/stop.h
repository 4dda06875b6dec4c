// Why a debugger has stopped, and the faults that it can be asked to stop at.
#pragma once

#include <string>
#include <vector>

namespace woodgrain::tools {

struct Stop {
    // Where several fall on one moment, the last of these is given.
    enum class Reason {
        entry,
        pause,
        step,
        breakpoint,
        write,
        long_frame,
        broken_limit,
        failed_test,
        crash,
        end_of_test
    };

    Reason reason = Reason::step;
    std::string text;  // empty where the reason says it all
    std::vector<int> breakpoints;
};

// A crash always stops it, and so does a test's failed check.
struct Faults {
    bool broken_limits = true;  // an index past the end of its table, and the other checks that tests make
    bool long_frames = false;
};

}  // namespace woodgrain::tools
