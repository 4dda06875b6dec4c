// Rare forms that batari Basic builds.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;

TEST(BatariForms, ATableTakesCharacters) {
    const auto program = run_basic(" a = word[0] : b = word[1] : c = word[2] : d = word[3] : e = word[4]",
                                   " data word\n 'A, ' , ',\n ';, 'a+1 ; letters\nend");
    EXPECT_THAT(values_of(program, "abcde"), ElementsAre('A', ' ', ',', ';', 'b'));
}

TEST(BatariForms, AConstantTakesRemaindersAndComparisons) {
    const auto program = run_basic(
        " const size = 100 : const eight = 8\n const ka = 1+size%8*2 : const kb = (size)%eight\n"
        " const kc = size > 99 : const kd = (size == 100) * 7 : const ke = size < 3 || !0\n"
        " a = ka : b = kb : c = kc : d = kd : e = ke : f = rests[0] : g = rests[1]",
        " data rests\n size%11, %11\nend");
    EXPECT_THAT(values_of(program, "abcdefg"), ElementsAre(9, 4, 1, 7, 1, 1, 3));
}

TEST(BatariForms, TheKernelsLabelsAreFreeNames) {
    const auto program = run_basic(
        " dim game = a : dim tiny = b : const hex = 5 : const font = tiny\n game = 3 : tiny = hex\n"
        " c = scoretable[1] : d = retroputer(4)",
        " data scoretable\n 8, 9\nend\n function retroputer\n return temp1 + 1\nend");
    EXPECT_THAT(values_of(program, "abcd"), ElementsAre(3, 5, 9, 5));
    EXPECT_EQ(program.get("tiny"), 5);
}

TEST(BatariForms, ACustomFontWithNoFileIsTheDefault) {
    const std::string loop = "main drawscreen : goto main\n";
    EXPECT_EQ(compile_text(" const font = custom\n" + loop).rom, compile_text(loop).rom);
}

TEST(BatariForms, AssemblyCallsBasicMacrosAndExtraBlocks) {
    const auto program = run_basic(
        " macro bump\n {1} = {1} + {2}\nend\n extra0:\n c = c + 1\nend\n"
        " asm\n lda #4\n sta a\n bump a, #3\n inc b\n extra0\nend\n callmacro extra0");
    EXPECT_THAT(values_of(program, "abc"), ElementsAre(7, 1, 2));
}

TEST(BatariForms, SayWhereTheyGiveAnotherResult) {
    expect_only({
        {" a = x%4", "differs-from-bb 1:6:", "remainder"},
        {" a = x && y", "differs-from-bb 1:6:", "`&&` here is `&`"},
        {"pfclear", "differs-from-bb 1:1:", "only a label"},
    });
}

TEST(BatariForms, ALabelOfSignsDoesNothing) {
    expect_only({{"ready?", "slip 1:1:", "does nothing"}, {"-----", "slip 1:1:", "does nothing"}});
}

TEST(BatariForms, AStatementInTheFirstColumnRunsUnlessItIsJumpedTo) {
    const auto program = run_basic(" for x = 1 to 3\n a = a + 1\nnext\nnext\n goto reboot\n a = 0\nreboot\n b = 1",
                                   "vblank\n c = 1 : return");
    EXPECT_THAT(values_of(program, "abc"), ElementsAre(3, 1, 1));
}

}  // namespace
}  // namespace woodgrain
