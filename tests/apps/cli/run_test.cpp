#include "tests/apps/cli/workshop.h"
#include "tools/media/png.h"

namespace woodgrain::cli {
namespace {

class RunCommand : public Workshop {
protected:
    void SetUp() override {
        Workshop::SetUp();
        save("walk.bas", walk_game);
        save("walk.input", "2 joy0right\n4 -\n");
    }
};

TEST_F(RunCommand, DumpsTheChosenFramesAndNothingElse) {
    succeed("run walk.bas --frames 9 --at 2,9 --dump d");
    EXPECT_THAT(files(), ElementsAre("d/frame-2.json", "d/frame-2.png", "d/frame-9.json", "d/frame-9.png", "walk.bas",
                                     "walk.input"));
    EXPECT_THAT(load("d/frame-9.json"), HasSubstr("\"scanlines\":262"));
    const tools::Image frame = tools::decode_png(load("d/frame-9.png"), "frame");
    EXPECT_EQ(frame.height, 228);
    EXPECT_EQ(std::ranges::count(frame.pixels, 0x1E >> 1), 2 * (8 + 2));
}

TEST_F(RunCommand, TracesVariablesAsCsv) {
    EXPECT_EQ(succeed("run walk.bas --frames 4 --from 2 --input walk.input --trace 'steps,player0x,pixel(0,0)'"),
              "frame,steps,player0x,\"pixel(0,0)\"\n2,1,41,0\n3,2,42,0\n4,2,42,0\n");
    EXPECT_THAT(fail_with(1, "run walk.bas --frames 1 --trace stepz"), HasSubstr("did you mean `steps`?"));
}

TEST_F(RunCommand, TracesAndRecordsFixedPointWithItsFraction) {
    save("fixed.bas", " dim speed = a.b\nmain\n speed = speed + 0.75\n drawscreen\n goto main\n");
    EXPECT_EQ(succeed("run fixed.bas --frames 2 --trace speed"), "frame,speed\n1,1.5\n2,2.25\n");
    succeed("run fixed.bas --frames 3 --record three.wgtest");
    EXPECT_THAT(load("three.wgtest"), HasSubstr("3 expect speed = 3.0\n"));
}

TEST_F(RunCommand, TheHashIsTheSameForASourceAndItsRomAndSeesEveryFrame) {
    succeed("build walk.bas");
    const std::string hash = succeed("run walk.bas --frames 9 --hash");
    EXPECT_EQ(succeed("run walk.bin --frames 9 --hash"), hash);
    save("flash.wgtest", "game walk.bas\n3 set player0x = 50\n4 set player0x = 40\n");
    EXPECT_NE(succeed("run flash.wgtest --frames 9 --hash"), hash);
}

TEST_F(RunCommand, SavesAPictureAClipAndSound) {
    succeed("run walk.bas --frames 10 --screenshot s.png --gif c.gif --wav w.wav");
    const tools::Image picture = tools::decode_png(load("s.png"), "s.png");
    EXPECT_EQ(picture.width * 3, picture.height * 4);
    EXPECT_THAT(load("c.gif"), testing::StartsWith("GIF89a"));
    EXPECT_NEAR(static_cast<double>(load("w.wav").size()), 44 + 10 * 262 * 2 * 2, 4);
}

TEST_F(RunCommand, ARecordingPassesFromAnotherFolderAndCatchesAChange) {
    save("tests/.keep", "");
    succeed("run walk.bas --frames 9 --input walk.input --seed 5 --record tests/play.wgtest");
    EXPECT_THAT(load("tests/play.wgtest"),
                AllOf(HasSubstr("game ../walk.bas\nseed 5\n"), HasSubstr("9 expect steps = 2\n")));
    succeed("test tests");
    edit("walk.bas", "steps + 1", "steps + 3");
    EXPECT_THAT(fail_with(1, "test tests"), HasSubstr("but steps is 6"));
}

TEST_F(RunCommand, ARecordingChecksNoRegisterOfTheCartridge) {
    save("plus.bas",
         " set kernel DPC+\n goto main bank2\n bank 2\nmain\n DF0FRACINC = 32 : a = 7 : b = rand\n"
         " drawscreen\n goto main\n");
    succeed("run plus.bas --frames 3 --record plus.wgtest");
    EXPECT_THAT(load("plus.wgtest"), AllOf(HasSubstr("3 expect a = 7\n"), testing::Not(ContainsRegex("DF0|rand"))));
}

TEST_F(RunCommand, ARecordingChecksAScoreWithLettersByItsBytes) {
    edit("walk.bas", " COLUP0", " score[0] = $0A : score[2] = $12\n COLUP0");
    succeed("run walk.bas --frames 3 --record play.wgtest");
    EXPECT_THAT(load("play.wgtest"),
                HasSubstr("3 expect score[0] = $0A\n3 expect score[1] = $00\n3 expect score[2] = $12\n"));
    succeed("test");
}

TEST_F(RunCommand, ACrashNamesItsLineAndWritesNothing) {
    edit("walk.bas", " COLUP0", "stuck\n if steps = 2 then goto stuck\n COLUP0");
    save("s.png", "old");
    EXPECT_THAT(
        fail_with(1, "run walk.bas --frames 9 --input walk.input --screenshot s.png --force --at 1 --dump d"),
        AllOf(ContainsRegex("walk.bas:10:2: error: frame 3: .*\\$[0-9A-F]{4}"), HasSubstr("lack a `drawscreen`")));
    EXPECT_THAT(files(), ElementsAre("s.png", "walk.bas", "walk.input"));
    EXPECT_EQ(load("s.png"), "old");
}

TEST_F(RunCommand, AScriptCanLetGoWithinAFrameThatWaits) {
    edit("walk.bas", " COLUP0", "hold\n if switchreset then b = 1 : goto hold\n COLUP0");
    save("walk.input", "2 switchreset\n");
    EXPECT_THAT(fail_with(1, "run walk.bas --frames 4 --input walk.input"), HasSubstr("`2 switchreset then -`"));
    save("walk.input", "2 switchreset then -\n");
    EXPECT_EQ(succeed("run walk.bas --frames 3 --input walk.input --trace b --record reset.wgtest"),
              "frame,b\n1,0\n2,1\n3,1\n");
    EXPECT_THAT(load("reset.wgtest"), HasSubstr("\n2 switchreset then -\n"));
    succeed("test");
}

TEST_F(RunCommand, RefusesBadFilesByName) {
    save("odd.bin", std::string(5000, 'x'));
    save("bad.input", "1 joy9\n");
    EXPECT_THAT(fail_with(1, "run odd.bin --frames 1"), HasSubstr("odd.bin: error: "));
    EXPECT_THAT(fail_with(1, "run none.bin --frames 1"), HasSubstr("none.bin: error: there is no such file"));
    EXPECT_THAT(fail_with(1, "run walk.bas --frames 1 --input bad.input"), HasSubstr("bad.input:1:3: error"));
    EXPECT_THAT(fail_with(1, "run walk.bas --frames 1 --cart XYZ"), HasSubstr("XYZ"));
    EXPECT_THAT(fail_with(1, "run walk.bas --frames 1 --gif no/c.gif"), HasSubstr("there is no folder no"));
    EXPECT_THAT(fail_with(1, "run walk.bas --frames 1 --hash >/dev/full"), HasSubstr("cannot write"));
}

TEST_F(RunCommand, RefusesOptionsThatMakeNoSense) {
    for (const char* options : {"--frames 0", "--frames -1", "--frames 5 --at 6 --dump d", "--frames 5 --at 2",
                                "--hash", "--frames 5 --watch", "--frames 5 --tv secam", "--frames 5 --gif other.bas",
                                "--frames 5 --record walk.txt", "--frames 999999 --wav w.wav", "--frames 5 --from 6"}) {
        fail_with(2, std::string("run walk.bas ") + options);
    }
    EXPECT_THAT(files(), ElementsAre("walk.bas", "walk.input"));
}

TEST_F(RunCommand, WithNoDisplayPointsToFrames) { EXPECT_THAT(fail_with(1, "run walk.bas"), HasSubstr("--frames")); }

}  // namespace
}  // namespace woodgrain::cli
