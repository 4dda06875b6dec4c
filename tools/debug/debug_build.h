// Chooses the build of a game that is debugged.
//
// The optimiser moves, shares and drops code, so that a line or a variable would seem to do what it does not. So the
// debugger takes the truest build that fits, and says which that is.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/debug/edits.h"
#include "tools/session/play.h"

namespace woodgrain::tools {

struct DebugRequest {
    std::string program;  // a BASIC program, or a .wgtest file
    compiler::Options options;
    bool as_shipped = false;  // the very ROM that `build` makes, whose cycles are true
};

struct FailedCheck {
    FrameNumber frame = 0;  // at whose end
    Diagnostic diagnostic;
};

struct Verdict {
    std::vector<FailedCheck> failed_checks;  // in the order of their frames
    // An edit may move the end of a `wait`, which was fixed beforehand, so the lines from there on are not judged.
    std::optional<int> first_line_skipped;
};

struct DebugBuild {
    Play play;
    std::string notice;  // what this build shows truly, and what it does not
    // Only of a test.
    std::function<Verdict(const Play&, const Edits&)> judge;
    Verdict verdict;
};

// Gives nothing if there were errors. Never throws InputError.
std::optional<DebugBuild> build_for_debugging(const DebugRequest& request, Diagnostics& diagnostics);

}  // namespace woodgrain::tools
