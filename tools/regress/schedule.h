// Where a test's lines fall in time.
//
// A `wait` ends when the game says so, and the lines below count from there. So the waits are played once, ahead of
// the test, and from then on the test is a plain script: it can be run, profiled, shown and rewound like any other.
#pragma once

#include <cstddef>
#include <vector>

#include "tools/regress/probe.h"
#include "tools/regress/test_file.h"

namespace woodgrain::tools {

class Schedule {
public:
    Schedule() = default;
    // Plays the test's waits on a console that is just powered on, as far as the first that fails or crashes.
    // Throws InputError if one names what the game does not have.
    Schedule(const TestFile& test, const ProbeResolver& resolver, emu::Console& console);

    // Counted from power-on.
    TestFile::Frames place(TestFile::Frames frames) const;
    // Whether the waits above these frames all end.
    bool reaches(TestFile::Frames frames) const { return frames.waits_above <= waits_met_; }
    // The frames on which the test's wait of this index may end.
    TestFile::Frames frames_of_wait(const TestFile& test, std::size_t wait) const;
    // The last frame that a line names, or on which a wait gives up.
    FrameNumber last_frame(const TestFile& test) const;
    // How long the test runs.
    FrameNumber length(const TestFile& test) const;

private:
    void assume_time_outs(const TestFile& test);

    std::vector<FrameNumber> origins_{0};  // by Frames::waits_above
    std::size_t waits_met_ = 0;
};

// The test's controls and its `set` lines. Only a test with waits needs a schedule.
InputScript script_of(const TestFile& test, const ProbeResolver& resolver, Diagnostics& diagnostics,
                      const Schedule& schedule = {});

}  // namespace woodgrain::tools
