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
    EXPECT_EQ(a_after(" x = 0\n for i = x to 1 step -1 : a = a + 1 : next"), 1);
    EXPECT_EQ(a_after(" for i = x to 102 step -1 : a = a + 1 : next"), 1);
    EXPECT_EQ(a_after(" x = 3\n for i = x to 50 step -5 : a = a + 1 : next"), 1);
    EXPECT_EQ(a_after(" x = 199\n for i = x to 98 step 102 : a = a + 1 : next"), 1);
}

TEST(FixedPoint, AFunctionsResultIsComparedWithAllOfALiteral) {
    const std::string one = " goto go\n function one\n return 1\nend\ngo\n";
    EXPECT_EQ(a_after(one + " if one(0) >= 1.5 then a = 1 else a = 2"), 2);
    EXPECT_EQ(a_after(one + " if one(0) = 1.5 then a = 1 else a = 2"), 2);
    EXPECT_EQ(a_after(one + " if 1.5 > one(0) then a = 1 else a = 2"), 1);
    EXPECT_EQ(a_after(one + " if 1.0 <= one(0) then a = 1 else a = 2"), 1);
}

TEST(FixedPoint, NestedComparisonsDoNotDoubleTheCode) {
    std::string test = "b";
    for (int i = 0; i < 16; ++i) test = "(" + test.append(" < 0.5)");
    EXPECT_EQ(a_after(" if " + test + " then a = 1 else a = 2"), 2);
}

TEST(Definitions, AFaultyOneThatIsUsedAboveItsLineGivesOneError) {
    const auto result = compile_text(" dim early = late\n dim late = nowhere\nmain\n drawscreen\n goto main\n");
    EXPECT_EQ(std::ranges::count(result.diagnostics, Severity::error, &Diagnostic::severity), 1);
}

TEST(FixedPoint, ScalingStillHasItsScratchBytesWhenAConstantEqualsTheAddressOfOne) {
    EXPECT_EQ(a_after(" const bright = 238\n const wide = 160\n dim speed = a.b\n speed = 1.5 : speed = speed * 6"), 9);
}

TEST(Banks, ANearCallThatTagsItsReturnAddressDoesNotKeepTheFlags) {
    EXPECT_EQ(a_after(R"( set romsize 64k
 w = SWCHA
 on v gosub first second
 goto main bank2
first
 a = 1
 goto far bank2
second
 return
 bank 2
far
 return)"),
              1);
}

TEST(Banks, AReturnThatAssemblyJumpsToGoesBackToTheCallersBank) {
    EXPECT_EQ(a_after(R"( set romsize 64k
 gosub far bank2
 a = a + 1
 goto main bank2
 bank 2
done
 a = 5
 return
far
 asm
 jmp .done
end
 return)"),
              6);
}

}  // namespace
}  // namespace woodgrain
