#include "tests/apps/cli/workshop.h"

namespace woodgrain::cli {
namespace {

class ExploreCommand : public Workshop {
protected:
    void SetUp() override {
        Workshop::SetUp();
        save("g.bas", "main\n VSYNC = 2 : WSYNC = 0 : VSYNC = 0\n if joy0up then n = n + 1\n goto main\n");
        save("tests/t.wgtest", "game ../g.bas\nalways n < 40\n");
    }
};

TEST_F(ExploreCommand, WritesNothingIfItFindsNothing) {
    EXPECT_THAT(succeed("explore g.bas --frames 300"),
                AllOf(HasSubstr("Played 300 frames"), HasSubstr("Found no bug")));
    EXPECT_THAT(files(), ElementsAre("g.bas", "tests/t.wgtest"));
}

// With no `drawscreen`, the optimiser would drop `n`.
TEST_F(ExploreCommand, WritesTheSameFailingTestOnAnyNumberOfThreadsAndReplacesNone) {
    EXPECT_THAT(fail_with(1, "explore tests/t.wgtest -O0 -j1 --frames 9000"),
                HasSubstr("t.wgtest:2:8: error: frame 40: expected n < 40"));
    fail_with(1, "explore tests/t.wgtest -O0 -j3 --frames 9000");
    EXPECT_EQ(load("tests/t-found.wgtest"), load("tests/t-found-1.wgtest"));
    EXPECT_THAT(fail_with(1, "test -O0 tests/t-found.wgtest"), HasSubstr("n is 40"));
    EXPECT_THAT(fail_with(1, "explore g.bas -o tests/t.wgtest"), HasSubstr("so it is kept"));
}

}  // namespace
}  // namespace woodgrain::cli
