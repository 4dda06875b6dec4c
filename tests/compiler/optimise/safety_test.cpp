// What the optimiser must leave alone.
#include "tests/compiler/optimise/both_builds.h"

namespace woodgrain {
namespace {

TEST(Aliases, AStoreUnderAnotherNameIsSeen) {
    EXPECT_EQ(BothBuilds(" dim other = a\n a = 1\n other = b\n c = a").run({{"b", 7}}).at("c"), 7);
}

TEST(Aliases, AnArrayMayReachAnyVariable) {
    EXPECT_EQ(BothBuilds(" c = 1\n a[x] = 9\n d = c").run({{"x", 2}}).at("d"), 9);
    EXPECT_EQ(BothBuilds(" c = 5\n d = a[x]\n c = 6").run({{"x", 2}}).at("d"), 5);
}

TEST(Aliases, AnArrayMayHoldItsOwnIndex) {
    const BothBuilds builds(" for x = 0 to 3\n v[x] = 3\n a[x] = a[x] + 1\n next");
    EXPECT_EQ(builds.run().at("c"), 0);
}

TEST(Aliases, ASubroutineMayStoreThroughAnIndex) {
    const BothBuilds builds(" x = 0 : gosub mark\n c = 1 : x = 2 : gosub mark\n d = c", "mark\n a[x] = 8\n return");
    EXPECT_EQ(builds.run().at("d"), 8);
}

TEST(Aliases, AStoreThroughAnIndexIsNotPutOffPastWhatItMayReach) {
    const BothBuilds builds(" x = x & 3\n a[x] = e\n c = c + 1\n if x < 2 then a[x] = 9");
    EXPECT_EQ(builds.run({{"x", 2}, {"e", 5}}).at("c"), 6);
}

TEST(Bits, ALaterComparisonSaysNothingAboutABitThatWasTested) {
    BothBuilds(" if a{0} then c = c\n if b < 8 then goto idle\n if a{0} then d = 1").run_with_edge_values("a", "b");
}

TEST(Hardware, EveryAccessStaysInItsOrder) {
    const BothBuilds builds(" COLUBK = 2 : COLUPF = 40 : COLUPF = 40 : COLUBK = 9\n a = INTIM : a = INTIM");
    EXPECT_THAT(builds.optimised.code(),
                testing::ElementsAre("lda #2", "sta COLUBK", "lda #40", "sta COLUPF", "sta COLUPF", "lda #9",
                                     "sta COLUBK", "lda INTIM", "lda INTIM", "sta a"));
}

TEST(Hardware, AnEmptyLoopKeepsItsTime) {
    EXPECT_EQ(BothBuilds(" for x = 0 to 100\n next\n x = 0").cycles_saved() / 10, 0);
}

TEST(Drawscreen, SeesEveryStoreAndMayChangeAnything) {
    const BothBuilds builds(" a = 1\n drawscreen\n a = 2\n c = 3\n drawscreen\n b = c");
    EXPECT_EQ(builds.optimised.count("sta a"), 2);
    EXPECT_EQ(builds.optimised.count("lda c"), 1);
}

TEST(Assembly, GetsAFromTheStatementBefore) {
    EXPECT_EQ(BothBuilds(" a = 4\n a = 5\n asm\n sta b\nend\n a = 0").run().at("b"), 5);
}

TEST(Assembly, MayChangeAVariable) { EXPECT_EQ(BothBuilds(" a = 1\n asm\n inc a\nend\n b = a").run().at("b"), 2); }

TEST(Assembly, MayJumpToALabel) {
    const BothBuilds builds(
        " a = 1\nagain\n b = b + a\n if b > 1 then goto idle\n asm\n lda #9\n sta a\n jmp .again\nend");
    EXPECT_EQ(builds.run().at("b"), 10);
}

TEST(Assembly, MayLeaveDecimalModeOn) {
    EXPECT_EQ(BothBuilds(" asm\n sed\nend\n a = 9\n b = a + 3\n asm\n cld\nend").run().at("b"), 0x12);
}

TEST(Assembly, MayStartTheGameAgainWithSomeVariablesKept) {
    const BothBuilds builds(" b = a\n if a then goto idle\n a = 5\n asm\n jmp game\nend", "", Inputs::none);
    EXPECT_EQ(builds.run().at("b"), 5);
}

TEST(Tables, StayApartWhereTheProgramCouldTell) {
    const std::string tables = " data first\n 1, 2, 3\nend\n data second\n 1, 2, 3\nend";
    for (const char* start : {" set optimization noinlinedata\n b = first[a] + second[a]",
                              " const where = <second\n b = first[a] + second[a]", " b = first[a]"}) {
        const Build build = BothBuilds(start, tables).optimised;
        EXPECT_GE(build.address_of("second") - build.address_of("first"), 3) << start;
    }
}

TEST(Sums, ReadAChipAsOftenAsWritten) { EXPECT_EQ(BothBuilds(" a = SWCHA + SWCHA").optimised.count("adc SWCHA"), 1); }

TEST(Stack, ARoutineThatPopsIsStillCalled) {
    const BothBuilds builds(" gosub outer\n c = a",
                            "outer\n a = 1\n gosub inner\n a = 2\n return\ninner\n pop\n return");
    EXPECT_EQ(builds.run().at("c"), 1);
}

TEST(Stack, NoCallIsAddedWhereTheProgramKeepsAVariableThere) {
    const std::string repeated = " a = (a + b) ^ c : d = d + a\n";
    const BothBuilds builds(" dim top = $FE\n top = 1\n" + repeated + " e = f\n" + repeated + " g = h\n" + repeated);
    EXPECT_EQ(builds.optimised.count("jsr"), 0);
}

TEST(Cycles, AFrameLoopIsNotSlowedToSaveBytes) {
    const std::string repeated = " a = (a + b) ^ c : d = d + a\n";
    const BothBuilds builds("frame\n" + repeated + " e = f\n" + repeated + " g = h\n" + repeated +
                            " drawscreen\n if z then goto frame");
    EXPECT_EQ(builds.optimised.count("jsr"), 1);
}

TEST(Banks, RegistersAreLoadedAgainAfterAFarCall) {
    for (const std::string size : {"8k", "64k"}) {
        const BothBuilds builds(" set romsize " + size + "\n m = a[x]\n gosub away bank2\n n = e[x]",
                                " bank 2\naway\n z = z + 1\n return");
        EXPECT_EQ(builds.run({{"x", 1}, {"f", 6}}).at("n"), 6);
    }
}

TEST(Limits, ALongChainOfLoopsAndCallsIsHandled) {
    std::string start = " set romsize 4k\n";
    std::string rest;
    for (int i = 0; i < 100; ++i) {
        const std::string n = std::to_string(i);
        start += "loop" + n + "\n gosub step" + n + "\n if a{0} then goto loop" + std::to_string(i / 2) + "\n";
        rest += "step" + n + "\n b = b + 1\n return\n";
    }
    EXPECT_EQ(BothBuilds(start, rest).run().at("b"), 100);
}

}  // namespace
}  // namespace woodgrain
