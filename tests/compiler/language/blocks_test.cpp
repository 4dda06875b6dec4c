// Blocks, subs and functions.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;

TEST(Blocks, AnIfTakesItsFirstArmThatHolds) {
    const auto program = run_basic(R"( for x = 0 to 4
 if x = 0 then
   a = a + 1
 elseif x < 2 then
   b = b + 1
 else if x < 4 then ; a comment
   if x = 2 then c = c + 1 else d = d + 1
 ELSE
   e = e + 1
 End If
 next)");
    EXPECT_THAT(values_of(program, "abcde"), ElementsAre(1, 1, 1, 1, 1));
}

TEST(Blocks, LoopsTestAtEitherEnd) {
    const auto program = run_basic(R"( while a > 0 : a = 9 : wend
 x = 3
 while x > 0 : b = b + 2 : x = x - 1 : wend
 x = 3
 while x > 3 : b = 99 : x = 0 : wend
 do : c = c + 1 : loop until c > 0
 do : d = d + 1 : loop while d < 4
 do while e < 5 : e = e + 1 : loop
 do until f = 0 : f = 9 : loop)");
    EXPECT_THAT(values_of(program, "abcdef"), ElementsAre(0, 6, 1, 4, 5, 0));
}

TEST(Blocks, ExitLeavesTheNearestLoopOfItsKind) {
    const auto program = run_basic(R"( do
   for a = 0 to 9
     while 1
       b = b + 1
       if a = 2 then exit for
       exit while
     wend
   next
   c = c + 1
   if c = 2 then exit do
 loop)");
    EXPECT_THAT(values_of(program, "abc"), ElementsAre(2, 6, 2));
}

TEST(Blocks, SelectTakesListsRangesAndVariables) {
    const auto program = run_basic(R"( y = 11
 for x = 0 to 254
 select case x
 case 0
   a = a + 1
 case 1, 2, 5 to 9
   b = b + 1
 case is > 249
   c = c + 1
 case else
   d = d + 1
 end select
 select x + 1
 case y to y + 2 : e = e + 1
 endselect
 next)");
    EXPECT_THAT(values_of(program, "abcde"), ElementsAre(1, 7, 5, 242, 3));
}

TEST(Routines, TakeArgumentsByValueAndHideOuterNames) {
    const auto program = run_basic(R"( var total = 5
 sub bump(total, a)
   total = total + a : c = total
   if c > 6 then exit sub
   d = 1
 end sub
 function clamp(v, top)
   if v > top then return top
   return v
 end function
 a = 2 : call bump(total, a) : b = total
 e = clamp(clamp(200, 20) + 1, clamp(30, 40)))");
    EXPECT_THAT(values_of(program, "abcde"), ElementsAre(2, 5, 7, 0, 21));
}

TEST(Routines, AFunctionMayAssignToItsOwnName) {
    const auto program = run_basic(" a = half(9) : b = half(1) : c = half(200)", R"( function half(n)
   if n = 1 then exit function
   half = n / 2
   if half > 50 then return 50
 end function)");
    EXPECT_THAT(values_of(program, "abc"), ElementsAre(4, 0, 50));
}

TEST(Blocks, MayStandInTheFirstColumnWhereTheyCouldBeNoLabel) {
    EXPECT_EQ(run_basic("while b < 3\n b = b + 1\nwend").get("b"), 3);
}

TEST(Routines, LocalsStartAfreshAndSurviveCallsAndFrames) {
    auto program = run_basic(" call outer : call outer()", R"( sub outer
   var count, kept = 7
   count = count + 1 : call inner(3) : drawscreen
   a = a + count : b = b + kept
 endsub
 sub inner(n)
   var spare[2] = 50
   c = spare[1] + n
 endsub)");
    program.run_frames(2);
    EXPECT_THAT(values_of(program, "abc"), ElementsAre(2, 14, 53));
}

TEST(Routines, ShareBytesUnlessTheyCanBeActiveTogether) {
    const auto program = run_basic(" call first : call second", R"( sub first
   var mine[12]
   gosub between
 endsub
 sub second
   var mine[12]
 endsub
between
 call third
 return
 sub third
   var mine
 endsub)");
    EXPECT_EQ(program.address_of("first.mine"), program.address_of("second.mine"));
    const int apart = program.address_of("third.mine") - program.address_of("first.mine");
    EXPECT_TRUE(apart < 0 || apart >= 12);
}

TEST(Blocks, OneMistakeGivesOneErrorWhereTheBlockOpened) {
    expect_only({
        {" while a < 3\n a = a + 1", "1:2:", "no `wend`"},
        {" do\n if a then\n b = 1\n loop", "2:2:", "no `endif` before the `loop` on line 4"},
        {" while a\n if b then\n wend\n endif", "2:2:", "no `endif`"},
        {" for x = 1 to 3\n if b then\n next\n endif", "2:2:", "before the `next`"},
        {" sub one\n a = 1\n sub two\n endsub", "1:2:", "no `endsub`"},
        {" select a\n case 1\n b = 1", "1:2:", "no `endselect`"},
        {" while a\n b = 1\n loop", "3:2:", "ends with `wend`"},
        {" while a +\n b = 1\n wend", "1:", "expected"},
        {" if a then b = 1\n endif", "2:2:", "no `if`"},
        {" if a then\n else\n else\n endif", "3:2:", "must be last"},
        {" select a\n b = 1\n case 1\n endselect", "2:2:", "first `case`"},
        {" select a\n case 9 to 5\n endselect", "2:7:", "`5 to 9`"},
        {" sub one\n a = 1\nend\n call one", "1:2:", "no `endsub`"},
        {" sub one\n a = 1\n call one", "1:2:", "no `endsub`"},
        {" exit do", "1:2:", "in no `do`"},
    });
}

TEST(Routines, MistakesAreToldInTheAuthorsWords) {
    expect_only({
        {" sub spin\n call spin\n endsub", "2:2:", "while it is still running"},
        {" sub ping\n call pong\n endsub\n sub pong\n call ping\n endsub", "5:2:", "`ping`"},
        {" sub hurt(who)\n endsub\n call hurt(1, 2)", "3:7:", "takes 1 argument, not 2"},
        {" sub hurt\n endsub\n call hrut", "3:7:", "did you mean `hurt`?"},
        {" sub hurt\n endsub\n a = hurt()", "3:6:", "no value"},
        {" sub hurt\n return 3\n endsub", "2:9:", "can't return a value"},
        {" sub hurt(n)\n asm\n lda n\nend\n endsub", "3:", "write `hurt.n`"},
        {" sub one\nagain goto again\n endsub\n sub two\nagain goto again\n endsub", "5:1:", "already a label"},
        {" sub hurt\n goto main\n endsub", "2:7:", "can't leave"},
        {" sub hurt\n var left\n endsub\n a = left", "4:6:", "`left`"},
    });
}

}  // namespace
}  // namespace woodgrain
