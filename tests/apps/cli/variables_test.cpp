// Tests, traces and reports name each `var` in its own type, and choose variants.
#include "tests/apps/cli/workshop.h"

namespace woodgrain::cli {
namespace {

class TypedNames : public Workshop {
protected:
    void SetUp() override {
        Workshop::SetUp();
        save("names.bas",
             " const level = 1\n var lives = level, hp[3] = {4, 5, 6}, dx as signed, gold[2] as word\n"
             " var alive as bit = 1, seen[9] as bit, pace as 8.8 = 1.5\n");
        save("game.bas",
             " include \"names.bas\"\n seen[8] = 1 : call hurt(7)\nmain\n drawscreen\n goto main\n"
             " sub hurt(amount)\n endsub\n");
        save("set.wgtest",
             "game game.bas\n1 set dx = -3\n1 set gold[1] = 900\n1 set seen[2] = 1\n"
             "2 expect dx < 0\n2 expect gold[1] = 900\n2 expect gold[0] = 0\n2 expect pace > 1\n"
             "2 expect dx < lives\n2 expect seen[2] = alive\n2 expect hp[2]{1} = 1\n");
    }
};

TEST_F(TypedNames, AreSetCheckedAndTracedInTheirOwnTypes) {
    const std::string trace = " --frames 1 --trace 'lives,hp[2],dx,gold[1],alive,seen[7],seen[8],pace,hurt.amount'";
    succeed("test");
    EXPECT_THAT(succeed("run set.wgtest" + trace), HasSubstr("\n1,1,6,-3,900,1,0,1,1.5,7\n"));
    // A ROM's types come from its symbol file.
    succeed("build game.bas");
    edit("set.wgtest", "game.bas", "game.bin");
    succeed("test");
    EXPECT_THAT(succeed("run set.wgtest" + trace), HasSubstr("\n1,1,6,-3,900,1,0,1,1.5,7\n"));
}

TEST_F(TypedNames, AMisuseIsExplained) {
    save("bad.wgtest",
         "game game.bas\n1 expect hp[3] = 0\n1 expect hp = 0\n1 expect dx = 200\n"
         "1 expect hurt.amonut = 0\n1 expect lives[1] = 0\n");
    EXPECT_THAT(fail_with(1, "test bad.wgtest"),
                AllOf(HasSubstr("`hp` has no element 3"), HasSubstr("needs an index"), HasSubstr("holds -128 to 127"),
                      HasSubstr("did you mean `hurt.amount`?"), HasSubstr("`lives` is not an array")));
}

TEST_F(TypedNames, AreInTheReport) {
    EXPECT_THAT(
        succeed("build game.bas --report"),
        AllOf(HasSubstr("gold[2] as word\n"), HasSubstr("{7}  alive as bit\n"), HasSubstr("hurt.amount as byte\n")));
}

TEST_F(TypedNames, ATestChoosesAVariantAndARecordingKeepsIt) {
    save("hard.wgtest", "game game.bas\ndefine level = 5  # a note\n1 expect lives = 5\n");
    succeed("test hard.wgtest");
    EXPECT_THAT(succeed("run hard.wgtest -Dlevel=6 --frames 1 --trace lives"), HasSubstr("\n1,6\n"));
    succeed("run game.bas -D level=7 --frames 2 --record played.wgtest");
    EXPECT_THAT(load("played.wgtest"), AllOf(HasSubstr("define level=7\n"), HasSubstr("expect lives = 7\n"),
                                             HasSubstr("expect seen[8] = 1\n")));
    succeed("test played.wgtest");
    succeed("build game.bas");
    EXPECT_THAT(fail_with(1, "run game.bin -D level=7 --frames 1"), HasSubstr("-D can't change"));
}

}  // namespace
}  // namespace woodgrain::cli
