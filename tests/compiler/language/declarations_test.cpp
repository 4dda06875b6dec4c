// Names, defs, macros, tables and assembly.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;

TEST(Names, MayBeUsedAboveTheirDeclarations) {
    const auto program = run_basic(" third = twice",
                                   " dim third = first + 2\n dim first = a\n const twice = once * 2\n const once = 21");
    EXPECT_EQ(program.get("c"), 42);
}

TEST(Names, MayBeKeywordsOrStartLikeThem) {
    const auto program = run_basic(
        " dim step = a : dim random = b : dim data = c : dim remains = d\n step = 1 : random = 2 : data = 3 : remains "
        "= random + data");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(1, 2, 3, 5));
}

TEST(Names, WinOverKeywordsInCapitals) {
    const auto program =
        run_basic(" dim Then = a : dim Else = b\n Then = 1 : Else = Then + 1\n goto END\n c = 1\nEND\n d = 1");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(1, 2, 0, 1));
}

TEST(Names, OfLabelsMayBeKeywords) {
    const auto program = run_basic(" goto dec\n a = 1\ndec b = 1\n if b then set\n c = 1\nset");
    EXPECT_THAT(values_of(program, "abc"), ElementsAre(0, 1, 0));
}

TEST(Autodim, LaysOutWholePartsBeforeFractions) {
    const auto program = run_basic(" autodim init a z\n autodim byte flag\n autodim 8.8 pos 2\n flag = 9 : pos = 1.5");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(9, 1, 0, 128));
}

TEST(Defs, PasteIntoLongerWordsUnlessThoseAreDeclared) {
    const auto program = run_basic(" def N = 2\n dim row2 = a : dim MAIN = b\n rowN = N0 : MAIN = N");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(20, 2));
}

TEST(Defs, AddNoBracketsAndMayHoldStatements) {
    const auto program = run_basic(" def SUM = 1 + 2\n def BOTH = b = 1 : c = 2\n a = SUM * 3 : BOTH");
    EXPECT_THAT(values_of(program, "abc"), ElementsAre(7, 1, 2));
}

TEST(Macros, HaveTheirOwnLabelsAtEachCall) {
    const auto program = run_basic(
        " macro cap\n if {1} < {2} then fine\n {1} = {2}\nfine\nend\n a = 9 : b = 2\n callmacro cap a 5\n callmacro "
        "cap b 5");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(5, 2));
}

TEST(Macros, MayBeWrittenInAssembly) {
    EXPECT_EQ(run_basic(" asm\n mac put\n lda {2}\n sta {1}\n endm\nend\n callmacro put a 7").get("a"), 7);
}

TEST(Macros, MayBeCalledInAnyCaseAndFromAbove) {
    EXPECT_EQ(run_basic(" callmacro PUT a, 7", " macro put place amount\n place = amount\nend").get("a"), 7);
}

TEST(Macros, MayHoldBlocks) {
    const auto program =
        run_basic(" macro put\n asm\n lda {2}\n sta {1}\nend\n c = c + 1\nend\n callmacro put a 7\n callmacro put b a");
    EXPECT_THAT(values_of(program, "abc"), ElementsAre(7, 7, 2));
}

TEST(Assembly, CanCallTheStockArithmetic) {
    const auto program = run_basic(
        " include div_mul.asm\n asm\n lda #13\n ldy #11\n jsr mul8\n sta a\n ldy #10\n jsr div8\n sta b\nend");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(143, 14));
}

TEST(Assembly, MayUseSubroutineBetweenBasicLabels) {
    EXPECT_EQ(run_basic(" gosub later", " asm\n subroutine\n.mine rts\nend\nlater a = 5 : return").get("a"), 5);
}

TEST(Assembly, ConditionsMayEncloseBasic) {
    const auto program = run_basic(" asm\n ifconst absent\nend\n a = 1\n asm\n else\nend\n a = 2\n asm\n endif\nend");
    EXPECT_EQ(program.get("a"), 2);
}

TEST(Tables, StayWhereAssemblyAlignedThem) {
    EXPECT_EQ(
        run_basic(" a = #<tab", " set optimization noinlinedata\n asm\n align 256\nend\n data tab\n 1\nend").get("a"),
        0);
}

TEST(Tables, HoldSumsTextAndNegativeNumbers) {
    const auto program =
        run_basic(" a = tab[0] : b = tab[2] : c = tab[3] : d = tab_length", " data tab\n 2 * 3, \"AB\",\n -1,,\nend");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(6, 66, 255, 4));
}

TEST(Streams, KeepTheirPlaceInAnyTwoVariables) {
    for (const std::string pointer : {"x", "z"}) {
        const auto program =
            run_basic(" set romsize 8k\n sdata tune = " + pointer +
                      "\n 5, 6\nend\n a = sread(tune) : d = (a + 1) * (a + 2) : drawscreen : b = sread(tune)");
        EXPECT_THAT(values_of(program, "abd"), ElementsAre(5, 6, 42)) << pointer;
    }
}

}  // namespace
}  // namespace woodgrain
