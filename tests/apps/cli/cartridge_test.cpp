// What a real cartridge does and Stella lets pass, and ROM files as people have them.
#include "tests/apps/cli/workshop.h"

namespace woodgrain::cli {
namespace {

using RealCartridge = Workshop;

// The 6507's share of the loop fits in a frame. With the ARM's, it does not.
constexpr std::string_view busy_arm_game = R"( set kernel DPC+
 goto main bank2
 bank 2
main
 drawscreen
 for b = 1 to 8 : pfscroll 1 : pfscroll 1 : next
 goto main
)";

TEST_F(RealCartridge, ArmTimeLengthensTheFrameExceptInAPlainRun) {
    save("busy.bas", busy_arm_game);
    save("busy.wgtest", "game busy.bas\n5 expect scanlines = 262\n");
    const std::string last_frame = " --frames 5 --from 5 --trace scanlines";
    EXPECT_THAT(succeed("run busy.bas" + last_frame), HasSubstr("5,262"));
    EXPECT_THAT(fail_with(1, "test busy.wgtest"), AllOf(HasSubstr("more than 262"), HasSubstr("busy.bas:6: for b")));

    const std::string recorded = succeed("run busy.bas --record played.wgtest" + last_frame);
    EXPECT_THAT(recorded, testing::Not(HasSubstr("5,262")));
    EXPECT_EQ(succeed("run played.wgtest" + last_frame), recorded);
    succeed("test played.wgtest");
}

TEST_F(RealCartridge, AReadOfAWritePortFailsATestAtItsLine) {
    save("game.bas", " set romsize 8kSC\nmain\n drawscreen\n w000 = 1\n a = r000\n goto main\n");
    save("game.wgtest", "game game.bas\n10 expect b = 0\n");
    succeed("test game.wgtest");
    edit("game.bas", "a = r000", "asm\n lda w000\nend");
    EXPECT_THAT(fail_with(1, "test game.wgtest"), HasSubstr("game.bas:6:2: error: frame 1: a read of the write port"));
    succeed("run game.bas --frames 10");
}

TEST_F(RealCartridge, AStrayReadOfAFetcherFailsATestAtItsLine) {
    save("game.bas", busy_arm_game);
    edit("game.bas", " for b", " asm\n ldx #$20\n lda $10F0,x\nend\n for b");
    save("game.wgtest", "game game.bas\n10 expect c = 0\n");
    EXPECT_THAT(fail_with(1, "test game.wgtest"),
                ContainsRegex("game.bas:[68]:2: error: frame 1: a stray read of .1010 steps a DPC. fetcher"));
}

TEST_F(RealCartridge, AShortOrPaddedRomPlaysAsTheWholeOne) {
    save("walk.bas", " set romsize 8k\n" + std::string(walk_game));
    succeed("build walk.bas");
    const std::string rom = load("walk.bin");
    save("short.bin", rom.substr(0, rom.size() - 2));
    save("padded.bin", rom + "\r\n");
    const std::string hash = succeed("run walk.bin --frames 5 --hash");
    EXPECT_EQ(succeed("run short.bin --frames 5 --hash"), hash);
    EXPECT_EQ(succeed("run padded.bin --frames 5 --hash"), hash);
}

TEST_F(RealCartridge, AZipFileIsOpened) {
    save("empty.zip", "PK\5\6" + std::string(18, '\0'));
    EXPECT_THAT(fail_with(1, "run empty.zip --frames 1"), HasSubstr("empty.zip: error: this zip file holds no ROM"));
}

}  // namespace
}  // namespace woodgrain::cli
