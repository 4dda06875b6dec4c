// One .wgtest file, from reading it to writing its pictures. Jobs share nothing and print nothing.
#pragma once

#include <string>
#include <vector>

#include "apps/cli/building.h"
#include "tools/regress/junit.h"
#include "tools/regress/test_runner.h"

namespace woodgrain::cli {

struct TestSettings {
    BuildFlags flags;
    emu::Snapshots snapshots = emu::Snapshots::compare;
};

struct TestReport {
    struct Message {
        Diagnostic diagnostic;
        std::string explanation;  // lines that follow it
    };

    std::string path;
    emu::TestRecord::Verdict verdict = emu::TestRecord::Verdict::broken;
    std::vector<Message> messages;
    emu::FrameNumber frames = 0;
    int snapshots_updated = 0;
    double seconds = 0;

    emu::TestRecord record() const;
};

TestReport run_test_file(const std::string& path, const TestSettings& settings);

}  // namespace woodgrain::cli
