// Programs with no `bank` line.
#include <fmt/core.h>

#include <set>

#include "compiler/banks/partition.h"
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// Entry i is (first + i) % 100.
std::string counting_table(const std::string& heading, int first, int length = 200) {
    std::string text = " " + heading;
    for (int i = 0; i < length; ++i) text += fmt::format("{}{}", i % 20 == 0 ? "\n " : ", ", (first + i) % 100);
    return text + "\nend\n";
}

// Each room takes about 220 bytes, and reads its own table and one that all share.
struct Rooms {
    explicit Rooms(int count) : routines(counting_table("data common", 7)) {
        for (int room = 0; room < count; ++room) {
            calls += fmt::format(" gosub room{}\n", room);
            routines +=
                fmt::format("room{0}\n i = a & 127 : a = a + walls{0}[i] : b = b ^ common[i]\n return\n", room) +
                counting_table(fmt::format("data walls{}", room), room);
            b ^= (7 + (a & 127)) % 100;
            a = (a + (room + (a & 127)) % 100) & 255;
        }
    }

    std::string calls = " a = SWCHB & 3\n";
    std::string routines;
    int a = 3;
    int b = 0;
};

std::set<int> banks_of(const compiler::Result& built, const std::string& name) {
    std::set<int> banks;
    for (const compiler::RomRange& range : built.ranges) {
        if (range.name == name) banks.insert(range.bank);
    }
    return banks;
}

TEST(Spread, WorksOnEachKernelAndBoard) {
    const Rooms rooms(45);
    for (const std::string head : {" set romsize 16k\n", " set romsize 64kSC\n",
                                   " set kernel multisprite\n set romsize 16k\n", " set kernel DPC+\n"}) {
        const auto program = run_basic(head + rooms.calls, rooms.routines);
        EXPECT_THAT(values_of(program, "ab"), ElementsAre(rooms.a, rooms.b)) << head;
        EXPECT_THAT(program.built.assembly, testing::Not(HasSubstr("wg_trampoline"))) << head;
    }
}

TEST(Spread, KeepsALoopWithWhatItCalls) {
    const Rooms rooms(45);
    const auto program = run_basic(" set romsize 16k\n" + rooms.calls +
                                       "hot\n for j = 1 to 9 : gosub busy : gosub busy : next\n"
                                       "cold",
                                   rooms.routines + "busy c = c + far[j] : return\n" + counting_table("data far", 0));
    EXPECT_EQ(program.get("c"), 90);
    EXPECT_THAT(banks_of(program.built, "hot"),
                AllOf(testing::SizeIs(1), testing::Eq(banks_of(program.built, "busy"))));
}

TEST(Spread, IsNotHeldTogetherByAnAnswerInXAndY) {
    const Rooms rooms(45);
    const auto program = run_basic(" set romsize 16k\n var best as word\n score = 1234\n" + rooms.calls +
                                       " best = score : c = best / 256 : d = best",
                                   rooms.routines);
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(rooms.a, rooms.b, 1234 / 256, 1234 % 256));
}

TEST(Spread, KeepsEveryKindOfCallAndReadWorking) {
    const Rooms rooms(45);
    for (const std::string size : {"16k", "64k"}) {
        const auto program = run_basic(
            " set romsize " + size + "\n" + counting_table("sdata tune = x", 40, 2500) + " c = sread(tune)\n" +
                rooms.calls +
                " d = sread(tune) : e = twice(4) : f = tripled(5) : j = SWCHB & 1\n on j gosub room0 last\n g = "
                "grown(1)",
            rooms.routines + "last h = sread(tune) : return\n function tripled\n return temp1 * 3\nend\n" +
                "function grown(n)\n return n + 2\nend\n asm\ntwice asl\n rts\nminikernel lda #7\n sta k\n rts\nend\n" +
                " vblank\n l = 5 : return");
        EXPECT_THAT(values_of(program, "cdefghkl"), ElementsAre(40, 41, 8, 15, 3, 42, 7, 5)) << size;
    }
}

TEST(Spread, LetsOneStatementReadMoreTablesThanABankHolds) {
    std::string sum = " i = SWCHB & 1 : a = 0";
    std::string tables;
    for (int table = 0; table < 20; ++table) {
        sum += fmt::format(" + steps{}[i]", table);
        tables += counting_table(fmt::format("data steps{}", table), table, 250);
    }
    EXPECT_EQ(run_basic(" set romsize 16k\n" + sum, tables).get("a"), 210);
}

TEST(Spread, PutsATableThatIsDrawnWithTheKernel) {
    const Rooms rooms(45);
    const auto program = run_basic(" set romsize 16k\n const low = <ship\n const high = >ship\n" + rooms.calls +
                                       " player0pointerlo = low : player0pointerhi = high",
                                   " data ship\n 1, 2\nend\n" + rooms.routines);
    EXPECT_THAT(banks_of(program.built, "ship"), ElementsAre(4));
}

TEST(Spread, ReportsWhatWentWhereAndWhy) {
    const Rooms rooms(45);
    const std::string text = " set romsize 16k\n" + rooms.calls + "main drawscreen : goto main\n" + rooms.routines;
    const auto read = [&](const std::string& path) { return path == "game.bas" ? std::optional(text) : std::nullopt; };
    EXPECT_THAT(compiler::compile("game.bas", {.read_file = read, .wants_report = true}).report,
                AllOf(HasSubstr("): `room3` reads it\n"), HasSubstr("; copied to bank")));
}

TEST(Spread, SaysByHowMuchAProgramIsTooLargeAndWhatIsLargest) {
    const Rooms rooms(40);
    EXPECT_THAT(messages_of(" set romsize 8k\n c = huge[d]\n" + counting_table("data huge", 0, 900) + rooms.calls +
                            "main drawscreen : goto main\n" + rooms.routines),
                ElementsAre(AllOf(StartsWith("3:"), HasSubstr("the 8K ROM is too full by "),
                                  HasSubstr("`huge` (line 3, 900 bytes)"))));
}

TEST(RomsizeAuto, TakesTheSmallestSizeThatFits) {
    for (const auto& [count, board] : {std::pair(1, "2K"), {10, "4K"}, {22, "F8"}, {45, "F6"}, {80, "F4"}}) {
        const Rooms rooms(count);
        const auto program = run_basic(" set romsize auto\n" + rooms.calls, rooms.routines);
        EXPECT_EQ(program.built.cartridge, board);
        EXPECT_THAT(values_of(program, "ab"), ElementsAre(rooms.a, rooms.b)) << board;
    }
}

TEST(RomsizeAuto, AddsASuperchipOnlyForRam) {
    EXPECT_EQ(run_basic(" set romsize auto\n var cells[10]\n cells[a] = 1").built.cartridge, "2K");
    EXPECT_EQ(run_basic(" set romsize auto\n var cells[60]\n cells[a] = 1").built.cartridge, "F8SC");
    EXPECT_EQ(run_basic(" set romsize auto\n w000 = 1 : a = r000").built.cartridge, "F8SC");
    expect_only({{" set romsize auto\n goto nowhere", "2:", "no label `nowhere`"}});
}

TEST(RomsizeAuto, HasEveryBankThatTheProgramNames) {
    EXPECT_EQ(run_basic(" set romsize auto\n gosub far bank3", " bank 3\nfar return").built.cartridge, "F6");
}

TEST(RomsizeAuto, LeavesOutTablesThatOnlyDeadCodeReads) {
    const Rooms rooms(45);
    const auto program =
        run_basic(" set romsize auto\n const full = 0\n if full = 0 then goto idle\n" + rooms.calls, rooms.routines);
    EXPECT_EQ(program.built.cartridge, "2K");
}

TEST(Partition, CutsTheLightestLinkAndCountsASharedTableOnce) {
    using namespace compiler::banks;
    const Unit reader{.size = 400, .shared = {0}};
    const Partition result = partition({.units = {reader, reader, reader, reader},
                                        .links = {{0, 2, 50}, {2, 1, 1}, {1, 3, 50}},
                                        .shared_sizes = {150}},
                                       {1000, 1000});
    EXPECT_EQ(result.banks[0], result.banks[2]);
    EXPECT_EQ(result.banks[1], result.banks[3]);
    EXPECT_THAT(result.loads, ElementsAre(950, 950));
}

}  // namespace
}  // namespace woodgrain
