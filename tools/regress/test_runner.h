// Plays a test on a console and judges it. Nothing is written here: the result says which files should change.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/file_reader.h"
#include "tools/regress/condition.h"
#include "tools/regress/schedule.h"

namespace woodgrain::tools {

enum class Snapshots { compare, update };

struct FileChange {
    std::string path;
    std::optional<std::string> content;  // nothing if the file should be removed
};

struct TestOutcome {
    struct Failure {
        Diagnostic diagnostic;
        std::optional<FrameNumber> long_frame;  // set if it is about a frame with too many scanlines
        FrameNumber frame = 0;                  // 0 for a mistake in the test itself
        std::vector<NamedProbe> variables;      // that had the wrong values at the end of that frame
    };

    std::vector<Failure> failures;  // at most one for each line of the test
    std::optional<emu::EmulationError> crash;
    FrameNumber frames_run = 0;
    int snapshots_updated = 0;
    std::vector<FileChange> changes;
};

struct TestSetup {
    const TestFile& test;
    const InputScript& script;
    const GameSymbols& symbols;
    FileReader read_file;  // for snapshots
    Snapshots snapshots = Snapshots::compare;
    Schedule schedule;  // of a test with waits
    std::function<void(emu::Console&, const InputScript&)> play_next_frame = play_frame;
};

// The console must be just powered on. If the test names what the game does not have, no frame is run.
// If it looks at no pixel, the console is told to paint nothing.
TestOutcome run_test(const TestSetup& setup, emu::Console& console);

}  // namespace woodgrain::tools
