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
    tools::Snapshots snapshots = tools::Snapshots::compare;
};

struct TestReport {
    struct Message {
        Diagnostic diagnostic;
        std::string explanation;  // lines that follow it
    };

    std::string path;
    tools::TestRecord::Verdict verdict = tools::TestRecord::Verdict::broken;
    std::vector<Message> messages;
    tools::FrameNumber frames = 0;
    int snapshots_updated = 0;
    double seconds = 0;

    tools::TestRecord record() const;
};

TestReport run_test_file(const std::string& path, const TestSettings& settings);

}  // namespace woodgrain::cli
