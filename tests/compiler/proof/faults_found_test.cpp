// The smallest programs that show faults which the random programs and the fuzzer found.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/kernels/running_program.h"

namespace woodgrain {
namespace {

int a_after(const std::string& lines) {
    RunningProgram program(lines + "\nmain\n drawscreen\n goto main\n");
    program.run_frames(1);
    return program.get("a");
}

TEST(Loops, RunOnceIfTheyStartPastTheLimitAndTheStepWraps) {
    EXPECT_EQ(a_after(" x = 0\n for i = x to 1 step -1 : a = a + 1 : next"), 1);
    EXPECT_EQ(a_after(" for i = x to 102 step -1 : a = a + 1 : next"), 1);
    EXPECT_EQ(a_after(" x = 3\n for i = x to 50 step -5 : a = a + 1 : next"), 1);
    EXPECT_EQ(a_after(" x = 199\n for i = x to 98 step 102 : a = a + 1 : next"), 1);
}

TEST(FixedPoint, AFunctionsResultIsComparedWithAllOfALiteral) {
    const std::string one = " goto go\n function one\n return 1\nend\ngo\n";
    EXPECT_EQ(a_after(one + " if one(0) >= 1.5 then a = 1 else a = 2"), 2);
    EXPECT_EQ(a_after(one + " if one(0) = 1.5 then a = 1 else a = 2"), 2);
    EXPECT_EQ(a_after(one + " if 1.5 > one(0) then a = 1 else a = 2"), 1);
    EXPECT_EQ(a_after(one + " if 1.0 <= one(0) then a = 1 else a = 2"), 1);
}

TEST(FixedPoint, NestedComparisonsDoNotDoubleTheCode) {
    std::string test = "b";
    for (int i = 0; i < 16; ++i) test = "(" + test.append(" < 0.5)");
    EXPECT_EQ(a_after(" if " + test + " then a = 1 else a = 2"), 2);
}

TEST(Select, SeesTheTrueValueOfASumWithASign) {
    const auto choice = [](const std::string& subject, const std::string& value) {
        return a_after(" var dx as signed = -100, pace as 4.4 = 6.5\n b = 250\n select " + subject + "\n case " +
                       value + "\n a = 1\n case else\n a = 2\n endselect");
    };
    EXPECT_EQ(choice("dx + b", "150"), 1);
    EXPECT_EQ(choice("dx + b", "-106"), 2);
    EXPECT_EQ(choice("dx - b", "0, -350"), 1);
    EXPECT_EQ(choice("dx * 2", "is < -128"), 1);
    EXPECT_EQ(choice("pace + pace", "is > 12"), 1);
}

TEST(Select, KeepsItsSubjectWhenACaseChangesIt) {
    EXPECT_EQ(a_after(R"( var state = 1
 function moved()
 state = 9
 return 5
 end function
 select state
 case moved()
 a = 1
 case 1
 a = 2
 endselect)"),
              2);
}

TEST(Scratch, StaysOutOfThePlayfieldsIdleRows) {
    EXPECT_EQ(a_after(R"( aux1 = 1 : aux2 = 2 : aux3 = 3 : aux4 = 4 : aux5 = 5 : aux6 = 6
 for z = 0 to 47 : var0[z] = 7 : next
 x = SWCHA : y = SWCHB : z = 0
 b = temp1[z] + a[z]
 c = (x - y) - ((x & 7) + (y / 2))
 for z = 44 to 47 : a = a + var0[z] : next)"),
              28);
}

TEST(Select, WorksOutTheTermsOfASumWithASignOnce) {
    EXPECT_EQ(a_after(R"( var dx as signed = 100
 function counted()
 a = a + 1
 return 100
 end function
 function moved()
 dx = 0
 return 1
 end function
 select dx + counted()
 case 0, moved()
 a = 50
 case 200
 a = a + 10
 endselect)"),
              11);
}

TEST(Definitions, OneConstMayNameSeveral) {
    EXPECT_EQ(a_after(" a = blue + green\n const red = 2, blue = red + 1, green = 10"), 13);
}

TEST(Banks, ARegisterThatARoutineGivesDoesNotTieTheCodeBeforeItsCall) {
    std::string lines = " set kernel DPC+\n dim pace = c.c\n dim pos = d.e\n";
    for (int i = 1; i <= 250; ++i) lines += fmt::format(" if joy0fire then b = b + {} : f = f ^ b\n", i);
    EXPECT_EQ(a_after(lines + " pace = 1.5 : pos = 2.0\n if joy0up then pace = 3.0\n if pace <= pos then a = 1"), 1);
}

TEST(Definitions, AFaultyOneThatIsUsedAboveItsLineGivesOneError) {
    const auto result = compile_text(" dim early = late\n dim late = nowhere\nmain\n drawscreen\n goto main\n");
    EXPECT_EQ(std::ranges::count(result.diagnostics, Severity::error, &Diagnostic::severity), 1);
}

TEST(FixedPoint, ScalingStillHasItsScratchBytesWhenAConstantEqualsTheAddressOfOne) {
    EXPECT_EQ(a_after(" const bright = 238\n const wide = 160\n dim speed = a.b\n speed = 1.5 : speed = speed * 6"), 9);
}

TEST(Banks, ANearCallThatTagsItsReturnAddressDoesNotKeepTheFlags) {
    EXPECT_EQ(a_after(R"( set romsize 64k
 w = SWCHA
 on v gosub first second
 goto main bank2
first
 a = 1
 goto far bank2
second
 return
 bank 2
far
 return)"),
              1);
}

TEST(Banks, AReturnThatAssemblyJumpsToGoesBackToTheCallersBank) {
    EXPECT_EQ(a_after(R"( set romsize 64k
 gosub far bank2
 a = a + 1
 goto main bank2
 bank 2
done
 a = 5
 return
far
 asm
 jmp .done
end
 return)"),
              6);
}

TEST(Calls, ComeAfterWhatStandsToTheirLeft) {
    const std::string routines =
        " var gold as word = 5\n function spend() as word\n gold = 1 : b = 1\n return 10\n end function\n"
        " function left()\n return gold\n end function\n b = 7\n";
    EXPECT_EQ(a_after(routines + " a = gold + spend()"), 15);
    EXPECT_EQ(a_after(routines + " a = b + spend()"), 17);
    EXPECT_EQ(a_after(routines + " a = left() + spend()"), 15);
    EXPECT_EQ(a_after(routines + " a = spend() + gold"), 11);
    EXPECT_EQ(a_after(routines + " if gold * 2 = spend() then a = 1"), 1);
}

TEST(Calls, MakeNothingWaitThatTheyCannotChange) {
    const auto built = compile_text(
        " var gold as word, other\n function bonus() as word\n other = 1\n return 300\n end function\n"
        "main\n gold = gold + bonus() : drawscreen : goto main\n");
    ASSERT_TRUE(built.succeeded);
    const auto is_hidden = [](const compiler::NamedValue& symbol) { return symbol.name.starts_with("wg_held"); };
    EXPECT_LE(std::ranges::count_if(built.symbols, is_hidden), 1);  // the result
}

TEST(Functions, MayStartWithAssemblyAndKeepAnArgument) {
    EXPECT_EQ(a_after(" a = slow(3, 4)\n a = a + b\n goto go\n function slow\n asm\n sta b\nend\n"
                      " pfpixel 1 1 on\n return temp2 * 10\nend\ngo"),
              43);
}

TEST(Banks, AreSharedOutAlthoughVariablesInDisplayRamSaveTheFlags) {
    std::string text = " set kernel DPC+\n var cells[100], total as word\n";
    for (int i = 0; i < 60; ++i) text += " if cells[x] < 200 then cells[x] = cells[x] + 1\n total = total + cells[y]\n";
    EXPECT_EQ(a_after(text + " a = total / 10"), 183);
}

TEST(Functions, KeepTheirArgumentsApartPastALabelThatAssemblyNames) {
    EXPECT_EQ(a_after(" temp3 = 5 : b = third(1, 2, 30) : a = b + temp3\n goto go\n"
                      " function third\n asm\n jmp .inner\nend\ninner\n return temp3\nend\ngo"),
              35);
}

TEST(Banks, AreSharedOutAlthoughAFunctionHasOneArgument) {
    std::string text = " set kernel DPC+\n";
    for (int i = 0; i < 200; ++i) text += fmt::format(" if b < {} then b = b + 1\n", i + 1);
    EXPECT_EQ(a_after(text + " a = half(b)\n goto go\n function half\n return temp1 / 2\nend\ngo"), 100);
}

TEST(Select, TakesOneByteHoweverManyThereAre) {
    std::string text = " b = 1\n";
    for (int i = 0; i < 40; ++i) text += " select b + 1\n case b + b\n a = a + 1\n endselect\n";
    EXPECT_EQ(a_after(text), 40);
}

TEST(Stack, MovesReturnAddressesRoundACallThatNeedsEveryRegister) {
    std::string text =
        " var debt as signed = -100, gold as word = 7, share as signed\n"
        " temp4 = 1 : temp5 = 2 : temp6 = 3 : gosub level0 : a = temp4 + temp5 + temp6 - share : goto go\n";
    for (int i = 0; i < 4; ++i) text += fmt::format("level{}\n gosub level{} : c = c + 1 : return\n", i, i + 1);
    EXPECT_EQ(a_after(text + "level4\n share = debt * 3 / (gold & 255) : return\ngo"), 48);
}

}  // namespace
}  // namespace woodgrain
