// A test may set a variable that the game never touches, and whose part of the kernel would be left out.
#include <gtest/gtest.h>

#include <map>

#include "tools/session/test_job.h"

namespace woodgrain::tools {
namespace {

TEST(UnusedVariables, ShowWhenATestSetsThem) {
    for (const std::string place : {"bally", "$89", "player0y[4]"}) {
        const std::map<std::string, std::string> files{
            {"g.bas", " ballx = 50 : COLUPF = $0E\nmain drawscreen : goto main\n"},
            {"t.wgtest", "game g.bas\n2 set " + place + " = 20\n4 expect pixel(48, 51) = $0E\n"}};
        const auto read = [&](const std::string& path) {
            return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
        };
        EXPECT_EQ(run_test_file("t.wgtest", {.read_file = read}, Snapshots::compare).verdict,
                  TestRecord::Verdict::passed)
            << place;
    }
}

}  // namespace
}  // namespace woodgrain::tools
