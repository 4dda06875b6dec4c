// The smallest programs that show faults which the random programs and the fuzzer found.
#include <gtest/gtest.h>

#include "tests/kernels/running_program.h"

namespace woodgrain {
namespace {

int a_after(const std::string& lines) {
    RunningProgram program(lines + "\nmain\n drawscreen\n goto main\n");
    program.run_frames(1);
    return program.get("a");
}

TEST(Loops, RunOnceIfTheyStartPastTheLimitAndTheStepWraps) {
    EXPECT_EQ(a_after(" for i = 0 to 1 step -1 : a = a + 1 : next"), 1);
    EXPECT_EQ(a_after(" for i = x to 102 step -1 : a = a + 1 : next"), 1);
    EXPECT_EQ(a_after(" for i = 3 to 50 step -5 : a = a + 1 : next"), 1);
    EXPECT_EQ(a_after(" for i = 199 to 98 step 102 : a = a + 1 : next"), 1);
}

}  // namespace
}  // namespace woodgrain
