// Tables, streams and assembly, used from a bank that the author did not put them in.
#include <fmt/core.h>

#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

// Each has banks 1 to 3 for code, and switches them in its own way.
class OnEachBoard : public testing::TestWithParam<const char*> {
protected:
    static RunningProgram run(const std::string& start, const std::string& rest) {
        return run_basic(fmt::format(" set {}\n{}", GetParam(), start), rest);
    }
};

INSTANTIATE_TEST_SUITE_P(Banks, OnEachBoard,
                         testing::Values("romsize 16k", "romsize 32kSC", "romsize 64k", "kernel DPC+"));

TEST_P(OnEachBoard, ATableIsReadFromAnyBank) {
    const auto program =
        run(" dim later = speeds + 1\n i = SWCHB & 1 : a = speeds[i] : b = later[i] : c = speeds\n gosub far bank3",
            " bank 2\n data speeds\n 10, 20, 30\nend\n bank 3\nfar d = speeds[i] + speeds[2] : return");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(20, 30, 10, 50));
}

TEST_P(OnEachBoard, ATableTooLargeToCopyIsReadWhereItIs) {
    std::string rows;
    for (int row = 0; row < 300; ++row) rows += " 1, 2, 3, 4, 5, 6, 7, 8\n";
    const auto program =
        run(" gosub far bank2", " bank 2\nfar i = SWCHB & 3 : a = own[i] + other[i] : return\n data own\n" + rows +
                                    "end\n bank 3\n data other\n" + rows + "end");
    EXPECT_EQ(program.get("a"), 8);
}

TEST_P(OnEachBoard, ATableInAssemblyIsReadFromAnyBank) {
    const auto program = run(" i = SWCHB & 1 : a = 5 + levels[i]", " bank 2\n asm\nlevels .byte 4, 9\nend");
    EXPECT_EQ(program.get("a"), 14);
}

TEST_P(OnEachBoard, SreadFollowsItsPointerToAnyBank) {
    const auto program =
        run(" sdata here = x\n 1, 2\nend\n gosub note bank2\n a = n\n gosub aim bank3\n gosub note bank2\n b = n\n"
            " c = sread(here)\n gosub own bank2\n gosub note bank2\n d = n",
            " bank 2\nnote n = sread(here) : return\nown\n sdata near = x\n 50\nend\n return\n"
            " bank 3\naim\n sdata there = x\n 30, 40\nend\n return");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(1, 30, 40, 50));
}

TEST_P(OnEachBoard, AnAssemblyFunctionGetsItsArgumentsHoweverItReturns) {
    for (const std::string ending : {"rts", "RETURN"}) {
        const auto program =
            run(" a = sum(3, 4)\n gosub near bank2",
                " bank 2\nnear b = sum(5, 6) : return\n asm\nsum\n sty temp2\n clc\n adc temp2\n " + ending + "\nend");
        EXPECT_THAT(values_of(program, "ab"), ElementsAre(7, 11)) << ending;
    }
}

TEST_P(OnEachBoard, AMinikernelGoesWithItsTableToTheKernel) {
    const auto program = run("", " bank 2\n asm\nminikernel\n lda hues+1\n sta a\n rts\nend\n data hues\n 6, 7\nend");
    EXPECT_EQ(program.get("a"), 7);
}

TEST_P(OnEachBoard, ALabelWithABankAfterThenOrElseIsAGoto) {
    const auto program = run(" if SWCHB then first bank2\nback if b then a = 9 else second bank3",
                             " bank 2\nfirst a = 1 : goto back bank1\n bank 3\nsecond c = 2 : goto idle bank1");
    EXPECT_THAT(values_of(program, "ac"), ElementsAre(1, 2));
}

TEST_P(OnEachBoard, ABankMayBeStartedTwice) {
    const auto program =
        run(" gosub far bank2\n c = tripled(2)",
            " bank 2\nfar a = 1\n bank 2\n b = 2 : return\n bank 1\n function tripled\n return temp1 * 3\nend");
    EXPECT_THAT(values_of(program, "abc"), ElementsAre(1, 2, 6));
}

TEST(FarAccess, APointerThatEachBankAimsForItselfIsReadPlainly) {
    const auto program = run_basic(" set romsize 8k\n gosub aim\n a = sread(title)\n gosub level bank2",
                                   "aim\n sdata title = x\n 1\nend\n return\n"
                                   " bank 2\nlevel\n sdata march = x\n 2\nend\n b = sread(march) : return");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(1, 2));
    EXPECT_THAT(program.built.assembly, testing::Not(HasSubstr("wg_trampoline")));
}

TEST(FarAccess, IsNamedWhereBatariBasicStaysInTheWrongBank) {
    const auto messages = [](const std::string& line, const std::string& rest) {
        return messages_of(" set romsize 16k\n" + line + "\nmain drawscreen : goto main\n bank 2\n" + rest + "\n");
    };
    const auto differs = [](const std::string& line, const std::string& words) {
        return ElementsAre(AllOf(StartsWith("differs-from-bb " + line + ":"), HasSubstr(words)));
    };
    EXPECT_THAT(messages(" a = speeds[b]", " data speeds\n 1, 2\nend"), differs("2", "reads `speeds` in bank 2"));
    EXPECT_THAT(messages(" a = twice(b)", " asm\ntwice asl\n rts\nend"), differs("2", "calls `twice` in bank 2"));
    EXPECT_THAT(messages(" a = same(b)", " function same\n return temp1\nend"), differs("2", "function in bank 2"));
    EXPECT_THAT(messages(" if a then far bank2", "far goto main bank1"), differs("2", "without `goto`"));
    EXPECT_THAT(messages(" gosub far bank2", "far return thisbank"), differs("5", "`gosub` in bank 1"));
    EXPECT_THAT(messages(" gosub far bank2", "far gosub near : return\nnear return thisbank"), IsEmpty());
    EXPECT_THAT(messages(" a = 1", " asm\nminikernel rts\nend"), differs("5", "goes in bank 4"));
    EXPECT_THAT(messages(" if a then goto far bank2", "far a = speeds[b] : goto main bank1\n data speeds\n 1\nend"),
                IsEmpty());
}

}  // namespace
}  // namespace woodgrain
