// What expressions are worth.
#include "tests/compiler/language/basic.h"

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

TEST(Expressions, MultiplyAndDivideByAnyConstant) {
    const auto program = run_basic(" const nine = 9\n x = 13 : a = x * 9 : b = x * 14 : c = nine * x : d = x / $03");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(117, 182, 117, 4));
}

TEST(Expressions, TakeNegativeOperandsAnywhere) {
    const auto program = run_basic(" x = 10 : a = x + -3 : b = x - -3 : c = -x * 2 : d = -(x + 1)");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(7, 13, 236, 245));
}

TEST(Expressions, IndexesReachTheVariablesThatFollow) {
    const auto program = run_basic(" x = 1 : y = 2 : c = 7 : a[x] = a[y] + 1 : a[y + 1] = a[x] * 2");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(0, 8, 7, 16));
}

TEST(Expressions, DecimalModeSparesTheIndex) {
    EXPECT_EQ(run_basic(" x = 9 : k = $19 : dec z = a[x + 1] + 1").get("z"), 0x20);
}

TEST(Numbers, ComeInEveryBase) {
    const auto program = run_basic(" const mask = 0xF0\n a = $1f : b = %101 : c = 0x20 : d = #12 : e = mask : f = 09");
    EXPECT_THAT(values_of(program, "abcdef"), ElementsAre(31, 5, 32, 12, 240, 9));
}

TEST(Bits, AreSetCopiedNegatedAndChosenByAVariable) {
    const auto program = run_basic(" x = 5 : a{3} = 1 : b{7} = a{3} : c{0} = !a{0} : d{x} = 1 : e = d{x}");
    EXPECT_THAT(values_of(program, "abcde"), ElementsAre(8, 128, 1, 32, 1));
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

TEST(FixedPoint, AMaskSparesTheFraction) {
    EXPECT_THAT(values_of(run_basic(" dim vel = a.b\n vel = 2.5 : vel = vel ^ 255"), "ab"), ElementsAre(253, 128));
}

TEST(FixedPoint, AddsOneAsAUnitButOtherWholeNumbersAsSixteenths) {
    const auto program = run_basic(" dim slow = a.a : dim fast = b.b\n slow = slow + 1 : fast = fast + 2 : c = slow");
    EXPECT_THAT(values_of(program, "abc"), ElementsAre(16, 2, 1));
}

}  // namespace
}  // namespace woodgrain
