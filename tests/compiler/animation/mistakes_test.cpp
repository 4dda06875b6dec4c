// Each mistake is an error at its own line, which the programs here end with `;!`.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/kernels/running_program.h"

namespace woodgrain {
namespace {

const std::string two_pictures = " sheet art\n ..XXXX..\n\n .X....X.\nend\n";
const std::string walker =
    two_pictures + " animation walk of art\n 0-1 mark hit\nend\n actor me on player0 using x y z\n";

const std::string bats = two_pictures + " animation walk of art\n 0-1\nend\n actor bat[3] on player1\n";
const std::string zap = " sound zap\n 4, 1, 8\nend\n";

struct Mistake {
    std::string name;
    std::string program;
    std::string words;  // in the message
    std::string hint;
};

void PrintTo(const Mistake& mistake, std::ostream* out) { *out << mistake.name; }

std::string repeated(int count, const std::function<std::string(int)>& line) {
    std::string text;
    for (int number = 0; number < count; ++number) text += line(number);
    return text;
}

class AnimationMistake : public testing::TestWithParam<Mistake> {};

TEST_P(AnimationMistake, IsReportedAtItsLine) {
    const std::string& text = GetParam().program;
    const compiler::Result result = compile_text(text + "main\n drawscreen\n goto main\n");
    ASSERT_FALSE(result.succeeded);
    const Diagnostic& error = *std::ranges::find(result.diagnostics, Severity::error, &Diagnostic::severity);
    EXPECT_EQ(error.line,
              1 + std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(text.find(";!")), '\n'))
        << render(error);
    EXPECT_THAT(error.message, testing::HasSubstr(GetParam().words));
    EXPECT_THAT(error.hint, testing::HasSubstr(GetParam().hint));
}

// clang-format off
const std::vector<Mistake> mistakes{
    {"UnknownPicture", two_pictures + " animation walk of art\n 0\n 1-2 ;!\nend\n", "no picture 2"},
    {"UnknownHeldPicture", two_pictures + " animation walk of art hold 7 ;!\n 0\nend\n", "no picture 7"},
    {"UnknownPictureOfPart", two_pictures + " animation walk of art\n part 8,0 plus 1 ;!\n 0-1\nend\n", "no picture 2"},
    {"UnknownSheet", two_pictures + " animation walk of arts ;!\n 0\nend\n", "no sheet `arts`", "did you mean `art`"},
    {"UnknownMarkInCondition", walker + " if me.hitt then a = 1 ;!\n", "no mark or property `hitt`", "did you mean `hit`"},
    {"UnknownMarkInWhen", walker + " when me miss gosub main ;!\n", "no mark or event `miss`"},
    {"UnknownAnimationInPlay", walker + " play me wlak ;!\n", "no animation `wlak`"},
    {"UnknownAnimationInThen", two_pictures + " animation walk of art then run ;!\n 0\nend\n", "no animation `run`"},
    {"UnknownAnimationInComparison", walker + " if me.animation = run then a = 1 ;!\n", "no animation `run`"},
    {"UnknownAnimationNumber", walker + " play me 1 ;!\n", "no animation number 1"},
    {"UnknownActor", walker + " stop you ;!\n", "no actor `you`"},
    {"UnknownActorOfProperty", walker + " if mee.playing then a = 1 ;!\n", "no actor `mee`", "did you mean `me`"},
    {"UnknownActorOfFlip", walker + " you.flipx = 1 ;!\n", "no actor `you`"},
    {"UnknownActorInWhen", walker + " when you done gosub main ;!\n", "no actor `you`"},
    {"UnknownHandler", walker + " when me done gosub nowhere ;!\n", "no label `nowhere`"},
    {"HandlerInOtherBank", " set romsize 8k\n" + walker + " when me done gosub here bank2 ;!\nhere\n return\n bank 2\n", "is in bank 1"},
    {"UnknownStep", walker + " play me walk from 2 ;!\n", "no step 2"},
    {"MarkNamedLikeProperty", two_pictures + " animation walk of art\n 0 mark playing ;!\nend\n", "`playing`, which is a property"},
    {"MarkNamedLikeEvent", two_pictures + " animation walk of art\n 0 mark hit,done ;!\nend\n", "`done`, which is an event"},
    {"TwoWhensForEvent", walker + " when me done gosub main\n when me done gosub main ;!\n", "already has a `when` for `done`"},
    {"TwoWhensForMark", walker + " when me hit gosub main\n when me hit gosub main ;!\n", "already has a `when` for `hit`"},
    {"TooManyParts", walker + " animation big of art\n part 8,0\n 0\nend\n play me big ;!\n", "`big` needs 2 sprites, but the actor `me` has 1"},
    {"TooManyPartsAfterThen", walker + " animation big of art\n part 8,0\n 0\nend\n animation grow of art then big\n 0\nend\n play me grow ;!\n", "`big` needs 2"},
    {"SpriteThatStandardLacks", " actor me on player2 ;!\n", "no sprite `player2`"},
    {"SpriteThatMultispriteLacks", " set kernel multisprite\n actor me on player5, player6 ;!\n", "no sprite `player6`"},
    {"NotASprite", " actor me on ball ;!\n", "no sprite `ball`"},
    {"SpriteClaimedTwice", walker + " actor you on player1, player0 ;!\n", "`player0` already belongs to the actor `me`"},
    {"TooFewVariables", walker + " actor you on player1 using a b ;!\n you.speed = 2\n", "needs 4 variables"},
    {"SharedVariable", walker + " actor you on player1 using a y ;!\n", "`y` already holds"},
    {"TemporaryAsState", " actor me on player0 using a temp1 b ;!\n", "`temp1` can't hold"},
    {"ConstantAsState", " const k9 = 200\n actor me on player0 using k9 a b ;!\n", "not a variable"},
    {"NoProvablyFreeLetters", " actor me on player0 ;!\n var0[b] = 1\n", "`me` needs 2 bytes, and RAM is 2 bytes short; the index on line 2", "after `using`"},
    {"ReadOnlyProperty", walker + " me.step = 1 ;!\n", "read only"},
    {"FlipAsCounter", walker + " me.flipx++ ;!\n", "set whole"},
    {"SecondSheetOfName", two_pictures + " sheet art ;!\n XXXXXXXX\nend\n", "already a sheet"},
    {"SecondAnimationOfName", walker + " animation walk of art ;!\n 0\nend\n", "already an animation"},
    {"SecondActorOfName", walker + " actor me on player1 ;!\n", "already an actor"},
    {"EmptySheet", " sheet art ;!\nend\n", "from 1 to"},
    {"ShortRow", " sheet art\n ..XXX.. ;!\nend\n", "this has 7"},
    {"StrangeRow", " sheet art\n ..XO.X.. ;!\nend\n", "a row such as"},
    {"RowOfOtherSigns", " sheet art\n ..####.. ;!\nend\n", "expected `.` or `X`, but found `#`"},
    {"PicturesBeyondTheirBank", " set romsize 8k\n sheet art ;!\n" + repeated(4080, [](int n) { return fmt::format(" %{:08b}\n{}", n % 16 == 0 ? n / 16 : 255, n % 16 == 15 ? "\n" : ""); }) + "end\n animation all of art\n 0-254\nend\n actor me on player0\n play me all : animate\n", "bank 2 is too full"},
    {"LateColour", " sheet art\n ..XXXX..\n ..XXXX.. $1E ;!\nend\n", "first row"},
    {"TallPicture", " sheet art\n" + repeated(250, [](int) { return " XXXXXXXX\n"; }) + " XXXXXXXX ;!\nend\n", "at most 250 rows"},
    {"SheetWithoutEnd", " sheet art ;!\n ..XXXX..\n actor me on player0\n", "no `end`"},
    {"AnimationWithoutEnd", two_pictures + " animation walk of art ;!\n 0\n", "no `end`"},
    {"NoSteps", two_pictures + " animation walk of art ;!\nend\n", "no steps"},
    {"TooManySteps", two_pictures + " animation walk of art\n" + repeated(127, [](int) { return " 0-1\n"; }) + " 0-1 ;!\nend\n", "at most 255 steps"},
    {"TooManyAnimations", two_pictures + repeated(255, [](int n) { return " animation a" + std::to_string(n) + " of art\n 0\nend\n"; }) + " animation last of art ;!\n 0\nend\n", "at most 255 animations"},
    {"SpeedOfZero", two_pictures + " animation walk of art speed 0 ;!\n 0\nend\n", "from 1 to 255"},
    {"VariableSpeed", two_pictures + " animation walk of art\n 0 speed a ;!\nend\n", "a number or a constant"},
    {"TooManyTimes", two_pictures + " animation walk of art times 256 ;!\n 0\nend\n", "from 1 to 255"},
    {"PlayedNoTimes", walker + " actor you on player1\n play you walk times 0 ;!\n", "from 1 to 255"},
    {"LoopAndTimes", two_pictures + " animation walk of art loop times 2 ;!\n 0\nend\n", "can't both"},
    {"MisspeltOption", two_pictures + " animation walk of art bonce ;!\n 0\nend\n", "`bonce`", "did you mean `bounce`"},
    {"PartAfterStep", two_pictures + " animation walk of art\n 0\n part 8,0 ;!\nend\n", "before the first step"},
    {"MissingImage", " sheet art \"art.png\" rows 1 cols 1 ;!\n", "no file `art.png`"},
    {"PlayWithoutAnimate", walker + " play me walk ;!\n", "no `animate`"},
    {"KernelByteAsState", " actor me on player0 using stack1 stack2 ;!\n", "`stack1` can't hold"},
    {"DimmedByteAsState", " dim bonus = q\n actor me on player0 using p q ;!\n", "gives it to `bonus`"},
    {"ArrayWithoutIndex", bats + " play bat walk ;!\n", "needs an index", "`bat[0]`"},
    {"PropertyWithoutIndex", bats + " a = bat.x ;!\n", "needs an index"},
    {"IndexOfLoneActor", walker + " me[0].x = 1 ;!\n", "takes no index"},
    {"IndexPastArray", bats + " hide bat[3] ;!\n", "`bat` has no actor 3", "0 to 2"},
    {"IndexInWhen", bats + " when bat[0] done gosub main ;!\n", "takes no index", "`bat.which`"},
    {"WhichOfAMember", bats + " a = bat[0].which ;!\n", "whole array", "`bat.which`"},
    {"WhichIsWritten", bats + " bat.which = 1 ;!\n", "read only"},
    {"UnknownArray", bats + " a = bats[0].x ;!\n", "no actor `bats`", "did you mean `bat`"},
    {"EmptyArray", " actor bat[0] on player0 ;!\n", "from 1 to 64"},
    {"UnequalShares", " set kernel DPC+\n actor bat[2] on player1-3 ;!\n", "can't share 3 sprites"},
    {"BackwardRange", " actor bat[2] on player1-0 ;!\n", "not a range"},
    {"ScatteredArray", " actor bat[2] on player0-1 using a c e g ;!\n", "runs of 2"},
    {"ScaleOfThree", " actor me on player0 scale 3 ;!\n", "1, 2 or 4"},
    {"EmptyBox", two_pictures + " animation walk of art\n 0 box 0,0,0,4 ;!\nend\n", "a box's width"},
    {"ShortBox", two_pictures + " animation walk of art\n 0 box 0,0 ;!\nend\n", "`,`", "box X,Y,WIDTH,HEIGHT"},
    {"TouchOfOne", walker + " a = touches(me) ;!\n", "takes two actors"},
    {"FractionInAPlace", walker + " me.x = me.x + 0.5 ;!\n", "`me.x` holds whole numbers", "8.8"},
    {"FractionInAMembersPlace", bats + " bat[a].y = 1.5 ;!\n", "holds whole numbers"},
    {"FractionInPlay", bats + " play bat[0] walk speed 1.5 ;!\n", "`speed` takes whole numbers"},
    {"TouchOfSprites", walker + " a = touches(player0, player1) ;!\n", "takes two actors", "`collision("},
    {"CollisionOfAnActor", walker + " if collision(me, ball) then a = 1 ;!\n", "can't test `me`", "`touches`"},
    {"CollisionOfAMember", bats + " if collision(ball, bat[a]) then a = 1 ;!\n", "can't test `bat`", "`touches`"},
    {"PlayWithoutActor", walker + zap + " play walk ;!\n", "is an animation, not an actor", "`play ACTOR walk`"},
    {"StopOfAnAnimation", walker + " stop walk ;!\n", "is an animation, not an actor", "the actor that plays it"},
    {"ActorPlaysASound", walker + zap + " play me zap ;!\n", "`zap` is not an animation", "needs no actor"},
    {"ActorAsANumber", walker + " a = me ;!\n", "`me` is not a variable", "line 9"},
    {"SoundAsANumber", zap + " a = zap ;!\n", "`zap` is not a variable", "line 1"},
    {"TouchOfABall", walker + " a = touches(me, ball) ;!\n", "no actor `ball`"},
    {"OnceAndLoop", walker + " play me walk once loop ;!\n", "can't both"},
    {"PlayedAtNoSpeed", walker + " actor you on player1\n play you walk speed 0 ;!\n", "from 1 to 255"},
    {"UnknownPictureInPlay", walker + " play me walk hold 2 ;!\n", "no picture 2"},
    {"UnknownSequelInPlay", walker + " play me walk then run ;!\n", "no animation `run`"},
    {"UnknownSound", two_pictures + " animation walk of art\n 0 sound thud ;!\nend\n", "no sound or tune `thud`"},
    {"ThirdJoystick", " if joy[2].left then a = 1 ;!\n", "no joystick 2"},
    {"UnknownDirection", " if joy[a].lefft then a = 1 ;!\n", "no `.lefft`", "left"},
    {"ImageWithoutGrid", " sheet art \"art.png\" ;!\n", "`rows`", "rows R cols C"},
};
// clang-format on

INSTANTIATE_TEST_SUITE_P(Each, AnimationMistake, testing::ValuesIn(mistakes),
                         [](const auto& entry) { return entry.param.name; });

// Its warnings, a line each.
std::string warnings_of(const std::string& text) {
    const compiler::Result result = compile_text(walker + text);
    EXPECT_TRUE(result.succeeded);
    std::string messages;
    for (const Diagnostic& diagnostic : result.diagnostics) messages += diagnostic.message + "\n";
    return messages;
}

TEST(AnimationWarning, TellsOfAnActorWithoutTicks) {
    const std::string game =
        " actor you on player1\n play me walk : play you walk\nmain\n {}\n drawscreen : goto main\n";
    EXPECT_THAT(warnings_of(fmt::format(fmt::runtime(game), "animate me")),
                testing::StartsWith("`you` plays, but no `animate`"));
    EXPECT_EQ(warnings_of(fmt::format(fmt::runtime(game), "animate")), "");
}

TEST(AnimationWarning, TellsOfAHandlerThatTicksOrDraws) {
    const std::string game = " when me done gosub over\n play me walk\nmain\n animate\n drawscreen : goto main\nover\n";
    EXPECT_THAT(warnings_of(game + " if a then goto main\n return\n"),
                testing::HasSubstr("leads to the `animate` on line 13"));
    EXPECT_THAT(warnings_of(game + " gosub show : return\nshow\n drawscreen : return\n"),
                testing::HasSubstr("`over` leads to the `drawscreen`"));
    EXPECT_EQ(warnings_of(game + " a = 1 : return\nshow\n drawscreen : return\n"), "");
    EXPECT_THAT(warnings_of(game + " pop : pop : goto main\n"), testing::Not(testing::HasSubstr("leads to")));
}

}  // namespace
}  // namespace woodgrain
