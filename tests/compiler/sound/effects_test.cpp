#include <fmt/core.h>

#include "tests/compiler/sound/listening.h"

namespace woodgrain {
namespace {

const std::string three_effects =
    " sound jump priority 2\n 4, 20, 8 for 3\n 12, 16, 6\nend\n"
    " sound tick\n 8, 2, 3 for 5\nend\n"
    " sound bang priority 2\n 8, 31, 15 for 2\nend\n";

std::string effect_volumes(const std::string& each_frame) {
    return volumes_of(listen(three_effects + looping(each_frame), 9)[1]);
}

TEST(Effects, WriteARowAFrameAndThenSilence) {
    const auto heard = listen(three_effects + looping(" if z = 2 then play jump"), 6);
    EXPECT_EQ(heard[1], (Heard{{0, 0, 0}, {4, 20, 8}, {4, 20, 8}, {4, 20, 8}, {12, 16, 6}, {12, 16, 0}}));
    EXPECT_EQ(heard[0], Heard(6));
}

TEST(Effects, ReplaceOnlyTheSameOrALowerPriority) {
    EXPECT_EQ(effect_volumes(" if z = 1 then play jump\n if z = 4 then play tick"), "888600000");
    EXPECT_EQ(effect_volumes(" if z = 1 then play jump\n if z = 6 then play tick"), "888603333");
    EXPECT_EQ(effect_volumes(" if z = 1 then play tick\n if z = 3 then play jump"), "338886000");
    EXPECT_EQ(effect_volumes(" if z = 1 then play jump\n if z = 3 then play bang"), "88FF00000");
    EXPECT_EQ(effect_volumes(" if z = 1 then play bang\n if z = 2 then play jump"), "F88860000");
    EXPECT_EQ(effect_volumes(" if z = 1 then play jump : play tick"), "888600000");
    EXPECT_EQ(effect_volumes(" if z = 1 || z = 3 then play jump"), "888886000");
}

TEST(Effects, StopSilencesOnlyTheOneThatItNames) {
    EXPECT_EQ(effect_volumes(" if z = 1 then play tick\n if z = 3 then stop tick"), "330000000");
    EXPECT_EQ(effect_volumes(" if z = 1 then play tick\n if z = 3 then stop jump\n if z = 8 then play jump"),
              "333330088");
}

TEST(Effects, ArePlayingFromPlayUntilTheirSilence) {
    RunningProgram program(three_effects + looping(" if z = 2 then play bang\n if z = 99 then play tick\n"
                                                   " a = a + bang.playing\n if !tick.playing then b = b + 1\n"
                                                   " c = c + jump.playing"));
    program.run_frames(8);
    EXPECT_EQ(values_of(program, "abc"), (std::vector{3, 8, 0}));
}

TEST(Effects, LeaveTheVoiceToTheProgramInBetween) {
    EXPECT_EQ(effect_volumes(" if z = 1 then play bang\n if z = 5 then AUDV1 = 7"), "FF0077777");
}

TEST(Effects, CostNothingUnlessPlayed) {
    EXPECT_EQ(compile_text(three_effects + looping(" stop jump")).rom, compile_text(looping("")).rom);
    EXPECT_EQ(compile_text(three_effects + " const loud = 0" + looping(" if loud then play jump")).rom,
              compile_text(looping("")).rom);
}

TEST(Effects, KeepTheirPrioritiesOverSeveralSetsOfTables) {
    std::string text;
    for (int number = 1; number <= 3; ++number) {
        text += fmt::format(" sound s{0} priority {0}\n", number);
        for (int row = 0; row < 150; ++row) text += fmt::format(" 4, {}, {}\n", row % 32, number);
        text += "end\n";
    }
    const std::string plays =
        " if z = 1 || z = 4 then play s1\n if z = 3 || z = 6 then play s2\n if z = 5 then play s3\n"
        " if z = 7 then stop s2\n if z = 8 then stop s3\n if z = 9 then play s1";
    EXPECT_EQ(volumes_of(listen(text + looping(plays), 10)[1]), "1122333011");
}

TEST(Effects, TheirWordsAreNotReserved) {
    const RunningProgram program =
        run_basic(" dim music = b\n gosub sound : music = 2\n if music then instrument\n c = 9\ninstrument d = 4",
                  "sound a = 1\n return");
    EXPECT_EQ(values_of(program, "abcd"), (std::vector{1, 2, 0, 4}));
}

TEST(Effects, MayShareANameWithAVariableOrAnAnimation) {
    const std::string others =
        " dim tick = a\n sheet hero\n XXXXXXXX\nend\n animation jump of hero\n 0\nend\n actor hero on player0\n";
    const std::string plays =
        " if z = 1 then play hero jump : play jump : stop hero\n if z = 6 then play tick\n animate";
    EXPECT_EQ(volumes_of(listen(others + three_effects + looping(plays), 6)[1]), "888603");
}

TEST(Effects, AreReadAsPeopleTypeThem) {
    const std::string typed =
        "const loud = 9\r\nSOUND zap Priority 1 ; ours\r\n\r\n\t$4,%11,loud FOR 2 : rem up\r\n rem down\r\n4 , 5 , "
        "loud-2\r\n END\r\n";
    EXPECT_EQ(volumes_of(listen(typed + looping(" if z = 1 then PLAY zap"), 4)[1]), "9970");
}

}  // namespace
}  // namespace woodgrain
