// Each pass finds what it is for.
#include "tests/compiler/optimise/both_builds.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;

TEST(KnownValues, AVariableInARegisterIsNotLoadedAgain) {
    const BothBuilds builds(" a = b + c\n d = a\n if a = 9 then e = a");
    EXPECT_EQ(builds.optimised.count("lda"), 1);
    EXPECT_EQ(builds.run({{"b", 4}, {"c", 5}}).at("e"), 9);
}

TEST(KnownValues, ATestWhoseOutcomeIsKnownGoes) {
    const BothBuilds builds(" a = b & 7\n if a > 7 then c = 1");
    EXPECT_THAT(builds.optimised.code(), ElementsAre("lda b", "and #7", "sta a"));
}

TEST(KnownValues, TheCarryOfAComparisonServesTheSumAfterIt) {
    const BothBuilds builds(" if a >= 10 then b = a + 5\n if c < 10 then d = c - 5");
    EXPECT_EQ(builds.optimised.count("clc") + builds.optimised.count("sec"), 0);
    builds.run_with_edge_values("a", "c");
}

TEST(KnownValues, ALoopOverAnArrayLoadsItsIndexOnce) {
    const BothBuilds builds(" for x = 0 to 3\n a[x] = a[x] + e[x]\n i[x] = 7\n next");
    EXPECT_EQ(builds.optimised.count("ldx"), 1);
    EXPECT_EQ(builds.run({{"d", 3}, {"h", 4}}).at("d"), 7);
}

TEST(KnownValues, AMatchGoesPastTheTestsThatMustFail) {
    const BothBuilds builds(" if a = 1 then b = c\n if a = 2 then d = c\n if a = 3 then e = c\n if a = 4 then f = c");
    EXPECT_EQ(builds.optimised.count("lda a"), 1);
    builds.run_with_edge_values("a", "c");
}

TEST(KnownValues, VariablesStartAtZero) {
    const BothBuilds builds(" a = 0 : b = 1 : c = d", "", Inputs::none);
    EXPECT_THAT(builds.optimised.code(), ElementsAre("inc b"));
    EXPECT_EQ(builds.run().at("b"), 1);
}

TEST(KnownValues, ABitThatWasJustTestedIsNotTestedAgain) {
    for (const std::string bit : {"0", "3", "6", "7"}) {
        const BothBuilds builds(" if !a{" + bit + "} then goto idle\n if !a{" + bit + "} then b = 1");
        EXPECT_EQ(builds.optimised.count("sta"), 0) << bit;
    }
}

TEST(KnownValues, AQuotientIsTooSmallToCarry) {
    const BothBuilds builds(" b = a / 100 * 5 : c = c / d");
    EXPECT_EQ(builds.optimised.count("clc"), 0);
    EXPECT_EQ(builds.run({{"a", 255}}).at("b"), 10);
}

TEST(Idioms, ALowBitThatIsKnownIsTurnedByCounting) {
    const BothBuilds builds(" if !a{0} then a{0} = 1 : c = d\n if b{0} then b{0} = 0 : e = f");
    EXPECT_EQ(builds.optimised.count("inc a") + builds.optimised.count("dec b"), 2);
    builds.run_with_edge_values("a", "b");
}

TEST(Idioms, ALimitIsLoadedOnceForTheTestAndTheStore) {
    for (const char* code : {" if a < 10 then a = 10", " if a > 127 + 1 then a = 127 + 1", " if a < b then a = b",
                             " if b > a then a = b"}) {
        SCOPED_TRACE(code);
        const BothBuilds builds(code);
        EXPECT_EQ(builds.optimised.count("lda"), 1);
        builds.run_with_edge_values("a", "b");
    }
}

TEST(Idioms, AMatchLeavesTheZeroThatIsStoredNext) {
    const BothBuilds builds(" if a = 9 then b = 0");
    EXPECT_EQ(builds.optimised.count("lda"), 1);
    builds.run_with_edge_values("a", "b");
}

TEST(Idioms, SteppingAndComparingAgreeAtEveryEdge) {
    for (const std::string step : {"+ 1", "- 1", "+ 2"}) {
        for (const std::string test : {"< 10", "> 127", "= 10", "<> 255", ">= 255"}) {
            SCOPED_TRACE(step + " " + test);
            const BothBuilds builds(" if b > 9 then goto idle\n a = a " + step + "\n if a " + test + " then c = 1");
            for (const int a : {0, 1, 8, 9, 10, 11, 126, 127, 128, 253, 254, 255}) builds.run({{"a", a}});
        }
    }
}

TEST(DeadCode, AStoreThatIsOverwrittenGoes) {
    EXPECT_THAT(BothBuilds(" a = b\n a = c").optimised.code(), ElementsAre("lda c", "sta a"));
}

TEST(GroupStores, EachNumberIsLoadedOnce) {
    const BothBuilds builds(" a = 5 : b = 70 : c = 5 : d = 70 : e = 5");
    EXPECT_EQ(builds.optimised.count("lda"), 2);
    EXPECT_EQ(builds.run().at("d"), 70);
}

TEST(CacheLoads, AVariableThatIsTestedAgainAndAgainStaysInX) {
    const BothBuilds builds(" if a{2} then b = c\n if a{3} then d = e\n if a > 99 then f = g");
    EXPECT_EQ(builds.optimised.count("lda a"), 0);
    builds.run_with_edge_values("a", "c");
}

TEST(CacheLoads, AnIndexThatWasJustWorkedOutIsNotLoaded) {
    const BothBuilds builds(" a = a * 2 & 3 : b = c : d = e[a]");
    EXPECT_EQ(builds.optimised.count("ldx a"), 0);
    EXPECT_EQ(builds.run({{"a", 1}, {"g", 7}}).at("d"), 7);
}

TEST(ChooseNumbers, NeitherWayJumps) {
    for (const char* test : {"a{0}", "a{2}", "a{6}", "a{7}", "a", "a = 9", "a < b"}) {
        SCOPED_TRACE(test);
        const BothBuilds builds(std::string(" if ") + test + " then c = 30 else c = 77");
        EXPECT_EQ(builds.optimised.count("b") - builds.optimised.count("bit") + builds.optimised.count("jmp"), 1);
        builds.run_with_edge_values("a", "b");
    }
}

TEST(SinkStores, AValueThatMayBeCutDownIsStoredOnce) {
    const BothBuilds builds(" a = a + b\n if a > 99 then a = 99");
    EXPECT_EQ(builds.optimised.count("sta a"), 1);
    builds.run_with_edge_values("a", "b");
}

TEST(GatherStores, WaysThatSetTheSameVariablesShareTheStores) {
    const BothBuilds builds(
        " if a = 1 then c = 10 : d = 33\n if a = 2 then c = 50 : d = 77\n if a = 3 then c = 90 : d = 11");
    EXPECT_EQ(builds.optimised.count("st"), 2);
    EXPECT_EQ(builds.run({{"a", 2}}).at("d"), 77);
    builds.run_with_edge_values("a", "c");
}

TEST(DropJumps, AShortTestIsRunThroughRatherThanJumpedOver) {
    const BothBuilds builds(" if a = 3 then b = b + 1\n if a = 9 then c = c + 1");
    EXPECT_EQ(builds.optimised.count("b") + builds.optimised.count("jmp"), 2);
    builds.run_with_edge_values("a", "b");
}

TEST(Idioms, EachGivesWhatThePlainCodeDoes) {
    for (const char* code :
         {" c = a + 7", " c = a - 1 : d = c & b", " c = a + b + 1", " c = a - b - 1", " c = a * 2 + 1",
          " c = a * 8 + 7", " c = (a & 15) + b", " c = a / 4 & 3", " c = a / 2 + b", " c = a / 64 : d = b * 128",
          " if a = 1 then c = b", " if a = 255 then c = b", " if a < 2 then c = b",
          " if a < b then c = 1\n if a > b then d = 1", " if a >= b && a <= 127 then c = 1",
          " if a{3} then c = 8 else c = 0", " b{3} = a{1} : c{0} = !a{2}", " a{0} = 0 : b{7} = 0",
          " for c = 1 to b\n d = d + a\n next"}) {
        SCOPED_TRACE(code);
        BothBuilds(code).run_with_edge_values("a", "b");
    }
}

TEST(RemoveCalls, ARoutineCalledOnceIsPutInPlace) {
    const BothBuilds builds(" gosub once\n c = b", "once\n b = a + 3\n return");
    EXPECT_EQ(builds.optimised.count("jsr") + builds.optimised.count("jmp"), 0);
    EXPECT_EQ(builds.run({{"a", 1}}).at("c"), 4);
    EXPECT_EQ(builds.optimised.address_of(".once"), builds.optimised.address_of("game"));
}

TEST(RemoveCalls, ACallBeforeAReturnIsAJump) {
    const BothBuilds builds(" gosub outer\n gosub outer\n gosub inner",
                            "outer\n a = a + 1\n gosub inner\n return\ninner\n b = b + 1\n return");
    EXPECT_EQ(builds.bytes_saved(), 4);
    EXPECT_EQ(builds.run().at("b"), 3);
}

TEST(ExpandTables, EveryChoiceIsStillReachedAndNoneIsSlower) {
    for (int count = 1; count <= 8; ++count) {
        std::string start = " on a goto";
        std::string rest;
        for (int i = 0; i < count; ++i) {
            start += " way" + std::to_string(i);
            rest += "way" + std::to_string(i) + "\n b = " + std::to_string(10 + i) + "\n goto idle\n";
        }
        const BothBuilds builds(start, rest);
        for (int i = 0; i < count; ++i) {
            EXPECT_EQ(builds.run({{"a", i}}).at("b"), 10 + i);
            EXPECT_GE(builds.cycles_saved({{"a", i}}), 0);
        }
    }
}

TEST(MergeTails, BothWaysShareOneStore) {
    const BothBuilds builds(" if a = b then c = d + 3 else c = e");
    EXPECT_EQ(builds.optimised.count("sta c"), 1);
    builds.run_with_edge_values("a", "b");
}

TEST(SureBranches, AJumpAfterAKnownFlagIsABranch) {
    const BothBuilds builds(" if a then b = 1 else c = d");
    EXPECT_EQ(builds.optimised.count("jmp"), 0);
    builds.run_with_edge_values("a", "d");
}

TEST(ShortenBranches, CodeMovesWithinReachOfTheBranchToIt) {
    std::string filler;
    for (int i = 1; i < 40; ++i) filler += " COLUBK = " + std::to_string(i * 5) + "\n";
    std::string far_way = "away\n";
    for (int i = 1; i < 28; ++i) far_way += " COLUPF = " + std::to_string(i * 7) + "\n";
    const BothBuilds builds(" if a then goto away\n gosub fill\n gosub fill",
                            "fill\n" + filler + " return\n" + far_way + " b = 1\n goto idle");
    EXPECT_EQ(builds.plain.count("jmp"), 1);
    EXPECT_EQ(builds.optimised.count("jmp"), 0);
    EXPECT_EQ(builds.run({{"a", 1}}).at("b"), 1);
}

TEST(ShareExits, FarBranchesShareOneJump) {
    std::string start = " if a = 1 then goto idle\n if b = 2 then goto idle\n if c = 3 then goto idle\n";
    start += " WSYNC = 0\n";  // keeps the stores from becoming a subroutine, which would bring `idle` within reach
    for (int i = 1; i < 40; ++i) start += " COLUBK = " + std::to_string(i * 5) + "\n";
    const BothBuilds builds(start + " d = 1");
    EXPECT_EQ(builds.optimised.count("jmp"), 1);
    EXPECT_EQ(builds.run({{"b", 2}}).at("d"), 0);
    EXPECT_EQ(builds.run().at("d"), 1);
}

TEST(Outlining, RepeatedStartUpCodeBecomesASubroutine) {
    const std::string repeated = " a = (a + b) ^ c : d = d + a\n";
    const BothBuilds builds(repeated + " e = f\n" + repeated + " g = h\n" + repeated);
    EXPECT_EQ(builds.optimised.count("jsr"), 3);
    builds.run_with_edge_values("b", "c");
}

TEST(Arithmetic, DividingByEachSmallNumberIsExact) {
    for (int divisor = 1; divisor <= 17; ++divisor) {
        const std::string n = std::to_string(divisor);
        // b and c count the quotient and the remainder the slow way.
        const BothBuilds builds("again\n if a / " + n + " <> b then e = e + 1\n c = c + 1\n if c = " + n +
                                " then c = 0 : b = b + 1\n a = a + 1\n if a then goto again");
        EXPECT_EQ(builds.run().at("e"), 0) << divisor;
    }
}

TEST(Arithmetic, LikeTermsAreWorkedOutOnce) {
    const BothBuilds builds(" c = a - (a / b) * 2 - (a / b) * 4 + 1");
    EXPECT_EQ(builds.plain.count("jsr"), 1);
    EXPECT_EQ(builds.run({{"a", 20}, {"b", 6}}).at("c"), 3);
}

TEST(Arithmetic, TheTermThatNeedsWorkingOutComesFirst) {
    const BothBuilds builds(" c = a + 16 + b / 2");
    EXPECT_EQ(builds.plain.count("sta"), 1);
    EXPECT_EQ(builds.run({{"a", 250}, {"b", 7}}).at("c"), 13);
}

TEST(Streams, OnlyALongOneCarriesIntoItsHighByte) {
    for (const int length : {255, 600}) {
        std::string start = " sdata tune = y\n";
        for (int i = 0; i < length; ++i) start += i + 1 < length ? " 1\n" : " 0\n";
        const BothBuilds builds(start + "end\nnote\n a = sread(tune) : b = b + a\n if a then goto note", "",
                                Inputs::none);
        EXPECT_EQ(builds.optimised.count("inc tune+1"), length > 255 ? 1 : 0);
        EXPECT_EQ(builds.optimised.run().variables.at("b"), (length - 1) % 256);
    }
}

TEST(Arithmetic, TheScoreCarriesThroughAllItsBytes) {
    EXPECT_EQ(BothBuilds(" score = 9999\n score = score + 1").run().at("score"), 0x010000);
    EXPECT_EQ(BothBuilds(" score = 999950\n score = score + 100\n score = score + a").run({{"a", 0x75}}).at("score"),
              0x000125);
}

TEST(Conditions, BitsOfOneVariableAreTestedTogether) {
    const BothBuilds builds(" if a{0} && !a{1} && a{3} then b = 1\n if a{0} || !a{1} then c = 1");
    EXPECT_EQ(builds.optimised.count("and"), 2);
    for (int a = 0; a < 16; ++a) {
        const Values values = builds.run({{"a", a}});
        EXPECT_EQ(values.at("b"), (a & 11) == 9 ? 1 : 0);
        EXPECT_EQ(values.at("c"), (a & 3) != 2 ? 1 : 0);
    }
}

}  // namespace
}  // namespace woodgrain
