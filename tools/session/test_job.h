// One .wgtest file, from reading it to a result in memory. Jobs share nothing, so each can have a thread.
#pragma once

#include <string>
#include <vector>

#include "compiler/driver/compiler.h"
#include "tools/profile/coverage.h"
#include "tools/regress/junit.h"
#include "tools/regress/test_runner.h"

namespace woodgrain::tools {

struct TestReport {
    struct Message {
        Diagnostic diagnostic;
        std::string explanation;  // lines that follow it
    };

    std::string path;
    TestRecord::Verdict verdict = TestRecord::Verdict::broken;
    std::vector<Message> messages;
    FrameNumber frames = 0;
    int snapshots_updated = 0;
    double seconds = 0;
    std::vector<FileChange> changes;      // to snapshots, for the caller to make
    std::vector<std::string> files_read;  // the test and its game's
    Coverage coverage;                    // if it was asked for, and the game is a program

    void mark_broken(Diagnostic why);
    TestRecord record() const;
};

// Every file comes through `options.read_file`.
TestReport run_test_file(const std::string& path, const compiler::Options& options, Snapshots snapshots,
                         bool measures_coverage = false);

}  // namespace woodgrain::tools
