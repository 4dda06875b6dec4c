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

TEST(Expressions, ALeadingZeroIsDecimal) {
    const auto program = run_basic(" a = 010 : score = score + 010 : b = score[2]");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(10, 0x10));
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

TEST(Expressions, ConstantsAreExactAndOnlyTheirResultIsCut) {
    const auto program = run_basic(
        " const wide = 160\n a = wide * 3 / 4 : b = 250 + 10 : c = -8 / 2 : x = 2 : d = x + 600 / 4\n"
        " e = -8 / x : if wide * 2 > 255 then f = 1\n dec g = $09 + $01");
    EXPECT_THAT(values_of(program, "abcdefg"), ElementsAre(120, 4, 252, 152, 252, 1, 0x10));
}

TEST(Expressions, CompareWithSignsBesideANegativeNumber) {
    const auto program =
        run_basic(" x = 1 : y = 255 : a = (x > -2) : b = (y < -1) : c = (y = -1) : d = (-3 < y) : e = (y > x)");
    EXPECT_THAT(values_of(program, "abcde"), ElementsAre(1, 0, 1, 1, 1));
}

TEST(Expressions, AMacrosArgumentIsOneValue) {
    const auto program =
        run_basic(" macro less\n {1} = 20 - {2} * 2\nend\n x = 3\n callmacro less a x+1\n callmacro less b x-1");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(12, 16));
}

TEST(Rand, StepsOnceAtEveryRead) {
    const auto program = run_basic(
        " rand = 128 : a = rand : b = 1 + rand : if rand = 16 then c = 1\n d = rand%5 : e = rand{2} : f = rand");
    EXPECT_THAT(values_of(program, "abcdef"), ElementsAre(64, 33, 1, 3, 1, 2));
}

TEST(Score, IsSetTestedAndScaledInSixDigits) {
    const auto program = run_basic(
        " score = 60 : x = $15 : score = 0 + x : a = score[2] : if score = x then b = 1\n"
        " score = 9999 : score++ : c = score : score = score * 3 + x * 2 : d = score : e = score[2]\n"
        " if score > 30041 then f = 1\n if score > 30042 then g = 1");
    EXPECT_THAT(values_of(program, "abcdefg"), ElementsAre(0x15, 1, 1, 3, 0x42, 1, 0));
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

TEST(FixedPoint, CountsUnitsInSums) {
    const auto program = run_basic(
        " dim slow = a.a : dim fast = b.b\n slow = slow - 1 : fast = fast + 2 : c = 10 + slow : d = fast * 3");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(240, 32, 9, 6));
}

TEST(FixedPoint, CountsLoopsAndAddsDigits) {
    const auto program =
        run_basic(" dim pos = x.y\n for pos = 0.0 to 1.5 step 0.5 : a++ : next\n pos = 0 : dec pos = pos + 9.75 + 0.5");
    EXPECT_THAT(values_of(program, "axy"), ElementsAre(4, 0x10, 0x25));
}

TEST(Choices, PastTheListGoOn) {
    const auto program =
        run_basic(" x = 2 : on x gosub one one : a = a + 2\n on x goto idle idle\n b = 1", "one a = 1 : return");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(2, 1));
}

}  // namespace
}  // namespace woodgrain
