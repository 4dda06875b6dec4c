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

}  // namespace
}  // namespace woodgrain::kernel_test
