// Tests, loops, jumps and functions.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;

TEST(Conditions, ElseRunsWhenAnyTestOnItsLineFails) {
    EXPECT_EQ(run_basic(" if x = 1 then if y = 0 then a = 1 else a = 2").get("a"), 2);
    EXPECT_EQ(run_basic(" if x = 0 then if y = 1 then a = 1 else a = 2 else a = 3").get("a"), 2);
    EXPECT_EQ(run_basic(" if x = 1 then if y = 1 then a = 1 else a = 2 else a = 3").get("a"), 3);
}

TEST(Conditions, AndBindsTighterThanOr) {
    const auto program = run_basic(
        " x = 1\n if x || y && z then a = 1\n if y && z || x then b = 1\n if y || z || x then c = 1\n if (x || y) && z "
        "then d = 1");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(1, 1, 1, 0));
}

TEST(Conditions, NotNegatesAComparisonOrAMask) {
    const auto program = run_basic(
        " x = 4\n if !x = 4 then a = 1\n if !(x = 4) then b = 1\n if !(x > 4) then c = 1\n if !x & 3 then d = 1");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(0, 0, 1, 1));
}

TEST(Conditions, ElseIfChainsPairUpInOrder) {
    EXPECT_EQ(run_basic(" x = 2\n if x = 1 then a = 1 else if x = 2 then a = 2 else a = 3").get("a"), 2);
}

TEST(Conditions, ABareLabelIsAJump) {
    const auto program = run_basic(" if x then past else a = 1\n if x then past else 20\n b = 1\n20 c = 1\npast");
    EXPECT_THAT(values_of(program, "abc"), ElementsAre(1, 0, 1));
}

TEST(Loops, EndAtTheEdgesOfTheRange) {
    const auto program =
        run_basic(" for x = 250 to 255 step 2 : a = a + 1 : next\n for y = 3 to z step -1 : b = b + 1 : next");
    EXPECT_THAT(values_of(program, "axb"), ElementsAre(3, 254, 4));
}

TEST(Loops, WhereStepStandsDecidesWhatIsLeft) {
    const auto program = run_basic(" for a = 5 to 0 step -1\n next\n for b = 5 to 0 step -1 : next");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(0, 255));
}

TEST(Loops, ThatStartPastAVariableLimitRunOnce) {
    const auto program =
        run_basic(" c = 3\n for x = 5 to c : a = a + 1 : next\n for y = 0 to c step -1 : b = b + 1 : next");
    EXPECT_THAT(values_of(program, "axb"), ElementsAre(1, 6, 1));
}

TEST(Loops, NextThatNamesNoOpenLoopClosesTheNearest) {
    const auto program = run_basic(" for x = 1 to 3 : for y = 1 to 4 : a = a + 1 : next z : b = b + 1 : next y");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(12, 3));
}

TEST(Jumps, OnCountsFromZeroAndItsGosubComesBack) {
    const auto program = run_basic(" x = 1 : on x gosub zero one : b = 7", "zero a = 1 : return\none a = 2 : return");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(2, 7));
}

TEST(Jumps, PopForgetsOneReturn) {
    const auto program =
        run_basic(" gosub outer : c = 1", "outer gosub inner : a = 1 : return\ninner pop : b = 1 : return");
    EXPECT_THAT(values_of(program, "abc"), ElementsAre(0, 1, 1));
}

TEST(Functions, TakeAnyExpressionAndMayStandInOne) {
    const auto program = run_basic(" x = 4 : a = sum(x + 1, sum(1, 2, 3), tab[x - 3]) + 1",
                                   " function sum\n return temp1 + temp2 + temp3\nend\n data tab\n 10, 20\nend");
    EXPECT_EQ(program.get("a"), 32);
}

}  // namespace
}  // namespace woodgrain
