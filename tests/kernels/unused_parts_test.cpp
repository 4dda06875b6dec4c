// A kernel leaves out what a program never uses, and draws the same picture without it.
#include <gtest/gtest.h>

#include "tests/kernels/games.h"

namespace woodgrain::kernel_test {
namespace {

// Uses every part, and shows no more for it.
constexpr const char* use_everything = " missile0y = 0 : missile1y = 0 : bally = 0 : score = 0 : a = temp1\n";

int free_bytes(const std::string& text) {
    int total = 0;
    for (const auto& bank : compile_text(text).free_space) total += bank.bytes;
    return total;
}

std::vector<std::uint8_t> picture_of(const std::string& text) {
    RunningProgram game(text);
    game.run_frames(4);
    return {game.console.pixels().begin(), game.console.pixels().end()};
}

TEST(UnusedParts, EachTakesRoomOnlyIfItIsUsed) {
    const int with_none = free_bytes(program(" b = 1"));
    for (const char* use : {" missile0y = 1", " missile1height = 1", " bally = 1", " score = 1", " b = temp1"})
        EXPECT_LT(free_bytes(program(use)), with_none - 4) << use;
}

TEST(UnusedParts, LeavingThemOutChangesNoPixel) {
    const std::string scene =
        " playfield:\n X.XX..X.X....XXX.X..XX.X.X.XXX.X\n .X.X.X.X.X.X.X.X.X.X.X.X.X.X.X.X\nend\n" +
        block("player0", {1, 2, 255}) + block("player1", {7, 56, 129}) +
        " player0x = 40 : player0y = 9 : player1x = 90 : player1y = 88 : scorecolor = $1E\n";
    const std::string colours = " COLUPF = $46 : COLUP0 = $86 : COLUP1 = $C8";
    for (const char* settings :
         {"", " set romsize 8k", " set kernel_options no_blank_lines", " set kernel_options no_blank_lines readpaddle",
          " set kernel_options player1colors", " dim shakescreen = s", " const pfres = 1"}) {
        for (const char* motion : {"", " : pfscroll up"}) {
            const std::string setup = fmt::format("{}\n{}", settings, scene);
            EXPECT_EQ(picture_of(program(setup, colours + motion)),
                      picture_of(program(setup + use_everything, colours + motion)))
                << settings << motion;
        }
    }
    EXPECT_EQ(picture_of(multisprite_program(" scorecolor = $1E")),
              picture_of(multisprite_program(" scorecolor = $1E : score = 0")));
}

TEST(UnusedParts, AnIndexOrAssemblyCanReachThem) {
    for (const char* setup : {" a = 4 : player0y[a] = 20", " asm\n lda #20\n sta $89\nend"}) {
        const StandardGame game(program(std::string(setup) + "\n ballx = 50 : COLUPF = $0E"));
        EXPECT_EQ(game.box_of(0x0E), Box({48, 51, 1, 2})) << setup;
    }
}

TEST(UnusedParts, AMissileThatIsSwitchedOnByHandEndsAboveThePlayArea) {
    const StandardGame game(program(" missile0x = 50", " COLUP0 = $0E : ENAM0 = 2"));
    EXPECT_EQ(game.colour_at(48, 5), 0x0E);
    EXPECT_EQ(game.colour_at(48, 50), 0);
}

TEST(UnusedParts, AssemblyThatMakesNoBytesKeepsNothing) {
    const std::string assembly = compile_text(program(" asm\nlimit = 3\n echo \"hello\"\nend")).assembly;
    EXPECT_NE(assembly.find("wg_ball_unused = 1"), std::string::npos);
}

TEST(UnusedParts, OnlyAScoreThatMayLeaveTheDecimalsHasShapesBeyondNine) {
    const auto second_digit = [](const std::string& setup) {
        return StandardGame(program(" scorecolor = $0E : score = 90009\n" + setup)).bits(68, 194);
    };
    for (const char* setup :
         {" dim high = score\n high = $0C", " a = 0 : score[a] = $0C", " a = 19 : player0x[a] = $0C"})
        EXPECT_EQ(second_digit(setup), 0xFF) << setup;
    const auto is_decimal = [](const std::string& setup) {
        return compile_text(program(setup)).assembly.find("wg_score_is_decimal = 1") != std::string::npos;
    };
    EXPECT_TRUE(is_decimal(" score = 5 : if a then score = score + 10 : score = score - 1"));
    EXPECT_FALSE(is_decimal(" score = score + a"));
}

TEST(UnusedParts, StartUpTellsAProgramThatAsksWhichConsoleItIsOn) {
    for (const auto& [low, high, expected] : {std::array{0x2C, 0xA9, 255}, {0x2C, 0, 0}, {0, 0xA9, 0}}) {
        StandardGame game(program(" a = temp1", fmt::format(" if b then var44 = {} : var45 = {} : reboot", low, high)));
        game.set("b", 1);
        game.run_frames(3);
        EXPECT_EQ(game.get("a"), expected) << low << " " << high;
    }
}

int free_in_bank(const DpcSource& source, std::size_t index) {
    return compile_text(source.text()).free_space.at(index).bytes;
}

TEST(UnusedParts, TheArmHelperHasOnlyThePartsThatAreAskedFor) {
    const int with_none = free_in_bank({}, 0);
    for (const char* use : {" pfpixel a b on\n", " if pfread(a, b) then c = 1\n", " pfscroll 1\n",
                            " if collision(player1, player2) then c = 1\n"}) {
        EXPECT_LT(free_in_bank({.each_frame = use}, 0), with_none - 50) << use;
        EXPECT_GT(free_in_bank({.each_frame = use}, 0), free_in_bank({.each_frame = " CALLFUNCTION = 0\n"}, 0)) << use;
    }
}

TEST(UnusedParts, PicturesTakeTheRoomOfUnusedSoundTables) {
    std::string filler;
    for (int table = 0; table < 19; ++table) filler += even_block("player2", "1", 250);
    DpcGame game({.setup = filler + " player2y = 224\n" + box(1, 10, 0x44) + even_block("pfcolors", "$86") +
                           even_block("playfield", "X") + " player1x = 40 : player1y = 30\n"});
    EXPECT_EQ(game.run(3).box_of(0x44), Box({40, DpcGame::first_row + 30, 8, 10}));
    EXPECT_EQ(game.colour(16, 5), 0x86);
    for (const char* sound : {" NOTE0 = 1\n", " asm\n sta $1075\nend\n"})
        EXPECT_EQ(free_in_bank({.each_frame = sound}, 6), 3672) << sound;
}

}  // namespace
}  // namespace woodgrain::kernel_test
