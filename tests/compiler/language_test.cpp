#include "tests/compiler/basic.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;

TEST(Expressions, DivisionRoundsDownAndIgnoresZero) {
    EXPECT_THAT(values_of(run_basic(" x = 7 : a = x / 2 : b = x / 3 : c = x / y"), "abc"), ElementsAre(3, 2, 7));
}

TEST(Expressions, EveryStepIsCutToAByte) { EXPECT_EQ(run_basic(" x = 45 : a = x * 8 / 8").get("a"), 13); }

TEST(Expressions, BitwiseOperatorsGroupFromTheRight) {
    EXPECT_THAT(values_of(run_basic(" x = 12 : y = 10 : z = 1 : a = x & y | z : b = x & 7 + 1"), "ab"),
                ElementsAre(8, 8));
}

TEST(Expressions, WideOperatorsLeaveTheirSecondByteInTemp1) {
    const auto program = run_basic(" x = 203 : a = x ** 7 : b = temp1 : c = x // 8 : d = temp1");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(141, 5, 25, 3));
}

TEST(Expressions, SpareTheTempsThatTheProgramUses) {
    const auto program =
        run_basic(" temp1 = 6 : temp2 = 7 : temp7 = 3 : a = temp1 * temp2 + (temp2 - temp1) * temp7 : b = temp7");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(45, 3));
}

TEST(Expressions, ALeadingZeroIsOctalExceptInTheScore) {
    const auto program = run_basic(" a = 010 : score = score + 010 : b = score[2]");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(8, 0x10));
}

TEST(Rand, StepsOnlyAsTheLeftOperand) {
    const auto program =
        run_basic(" rand = 8 : a = rand : b = 1 + rand : if rand = 4 then c = 1\n d = (rand & 255) + 0");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(4, 5, 1, 2));
}

TEST(Score, TakesConstantsVariablesAndPackedHex) {
    const auto program = run_basic(
        " const bonus = 1250\n x = $25 : score = 9990 : score = score + bonus + x - $10\n a = score : b = score[1] : c "
        "= score[2]");
    EXPECT_THAT(values_of(program, "abc"), ElementsAre(0x01, 0x12, 0x55));
}

TEST(FixedPoint, ScalesNegatesAndWidens) {
    const auto program = run_basic(
        " dim pos = a.b : dim far = c.d : dim vel = e.e\n vel = -1.5 : pos = 10.25 : pos = pos * 3 + vel : far = -pos "
        ": far = (-far) / 3");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(29, 64, 9, 192));
}

TEST(FixedPoint, ComparesBothBytesWithALiteralThatHasAPoint) {
    const auto program = run_basic(" dim pos = x.y\n pos = 2.5\n if pos > 2.25 then a = 1\n if pos > 2 then b = 1");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(1, 0));
}

TEST(Conditions, ElseRunsWhenAnyTestOnItsLineFails) {
    EXPECT_EQ(run_basic(" if x = 1 then if y = 0 then a = 1 else a = 2").get("a"), 2);
    EXPECT_EQ(run_basic(" if x = 0 then if y = 1 then a = 1 else a = 2 else a = 3").get("a"), 2);
    EXPECT_EQ(run_basic(" if x = 1 then if y = 1 then a = 1 else a = 2 else a = 3").get("a"), 3);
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

TEST(Functions, TakeAnyExpressionAndMayStandInOne) {
    const auto program = run_basic(" x = 4 : a = sum(x + 1, sum(1, 2, 3), tab[x - 3]) + 1",
                                   " function sum\n return temp1 + temp2 + temp3\nend\n data tab\n 10, 20\nend");
    EXPECT_EQ(program.get("a"), 32);
}

TEST(Defs, PasteIntoLongerWordsUnlessThoseAreDeclared) {
    const auto program = run_basic(" def N = 2\n dim row2 = a : dim MAIN = b\n rowN = N0 : MAIN = N");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(20, 2));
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

TEST(Slips, AStrayHashBeforeAMinusStillNegatesTheVariable) { EXPECT_EQ(run_basic(" b = 3 : a = #-b").get("a"), 253); }

TEST(Slips, ReadingRand16StepsRand) {
    EXPECT_EQ(run_basic(" dim rand16 = z\n rand = 8 : z = 1 : a = rand16").get("a"), 6);
}

TEST(Slips, BuildAsInBatariBasic) {
    EXPECT_THAT(values_of(run_basic(" a = tab[1}\n if a then b = 1 : l", " data tab\n 3, 4\nend"), "ab"),
                ElementsAre(4, 1));
}

}  // namespace
}  // namespace woodgrain
