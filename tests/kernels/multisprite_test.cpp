// The multisprite kernel's sprites, playfield, switches and mistakes.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "tests/kernels/games.h"

namespace woodgrain::kernel_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Five sprites of two solid rows, coloured $10 to $50.
std::string five_blocks() {
    std::string text = " _COLUP1 = $10 : COLUP2 = $20 : COLUP3 = $30 : COLUP4 = $40 : COLUP5 = $50\n";
    for (int n = 1; n <= 5; ++n) text += fmt::format(" player{0}x = {1}\n player{0}:\n $FF\n $FF\nend\n", n, 20 * n);
    return text;
}

std::vector<int> blocks_shown(const RunningProgram& game) {
    std::vector<int> shown;
    for (int n = 1; n <= 5; ++n) {
        if (game.box_of(0x10 * n)) shown.push_back(n);
    }
    return shown;
}

std::string playfield_of(const std::vector<std::string>& rows) {
    std::string text = " playfield:\n";
    for (const std::string& row : rows) text += " " + row + "\n";
    return text + "end\n";
}

// Row n from the bottom has only block n % 16 lit.
std::string diagonal_playfield(int row_count) {
    std::vector<std::string> rows;
    for (int row = row_count - 1; row >= 0; --row)
        rows.emplace_back(16, '.').at(static_cast<std::size_t>(row % 16)) = 'X';
    return playfield_of(rows);
}

TEST(Multisprite, PutsEachObjectWhereTheManualSays) {
    RunningProgram game(multisprite_program(five_blocks() +
                                                " player0:\n $FF\n $FF\n $FF\nend\n"
                                                " player0x = 30 : player0y = 70 : player1x = 100 : player1y = 40\n"
                                                " missile1x = 50 : missile1y = 20 : ballx = 140 : bally = 10",
                                            " COLUP0 = $0E : COLUPF = $86"));
    game.run_frames(6);
    EXPECT_EQ(game.box_of(0x0E), (Box{.left = 30, .top = 54, .width = 8, .height = 6}));
    EXPECT_EQ(game.box_of(0x86), (Box{.left = 139, .top = 172, .width = 1, .height = 2}));
    // missile1 shares the colour of the sprite above it.
    EXPECT_EQ(game.box_of(0x10), (Box{.left = 49, .top = 110, .width = 51, .height = 43}));
    EXPECT_EQ(game.colour_at(92, 110), 0x10);
    EXPECT_EQ(game.colour_at(49, 151), 0x10);
}

TEST(Multisprite, BlankAndCommentLinesInAPictureAreRows) {
    RunningProgram game(
        multisprite_program(" player0:\n $FF\n ; gap\n $FF\n\nend\n player0x = 30 : player0y = 70", " COLUP0 = $0E"));
    game.run_frames(2);
    EXPECT_EQ(game.get("player0height"), 5);
    EXPECT_EQ(game.box_of(0x0E), (Box{.left = 30, .top = 56, .width = 8, .height = 6}));
}

TEST(Multisprite, OverlappingSpritesTakeTurns) {
    RunningProgram game(multisprite_program(
        five_blocks() + " player1y = 14 : player2y = 46 : player3y = 46 : player4y = 46 : player5y = 78"));
    game.run_frames(1);
    std::vector<std::vector<int>> frames;
    for (int frame = 0; frame < 4; ++frame) {
        game.run_frames(1);
        frames.push_back(blocks_shown(game));
    }
    EXPECT_THAT(frames,
                ElementsAre(ElementsAre(1, 3, 5), ElementsAre(1, 2, 5), ElementsAre(1, 4, 5), ElementsAre(1, 3, 5)));
}

TEST(Multisprite, TheOrderSettlesAfterASuddenMove) {
    RunningProgram game(multisprite_program(
        five_blocks() + " player1y = 80 : player2y = 65 : player3y = 50 : player4y = 35 : player5y = 20"));
    game.run_frames(1);
    EXPECT_THAT(blocks_shown(game), ElementsAre(5));
    game.run_frames(4);
    EXPECT_THAT(blocks_shown(game), ElementsAre(1, 2, 3, 4, 5));
}

TEST(Multisprite, ASpriteReachedWithNoUnitToSpareIsTheLastDrawn) {
    RunningProgram game(
        multisprite_program(five_blocks() +
                            " player1y = 10 : player2y = 20 : player3y = 47 : player4y = 50 : player5y = 70\n"
                            " player4height = 2"));
    game.run_frames(3);
    EXPECT_THAT(blocks_shown(game), ElementsAre(3, 4, 5));
}

TEST(Multisprite, HidesSpritesThatAreOffTheScreen) {
    for (const int y : {0, 86, 200, 254, 255}) {
        std::string setup =
            five_blocks() + " player0:\n $FF\nend\n" + fmt::format(" player0y = {}\n", y == 86 ? 91 : y);
        for (int n = 1; n <= 5; ++n) setup += fmt::format(" player{}y = {}\n", n, y);
        RunningProgram game(multisprite_program(setup, " COLUP0 = $10"));
        game.run_frames(3);
        EXPECT_THAT(blocks_shown(game), ElementsAre()) << y;
        EXPECT_EQ(game.console.scanlines(), 262) << y;
    }
}

TEST(Multisprite, AFarRightSpriteLowersWhatFollowsButKeepsTheFrameLength) {
    RunningProgram game(multisprite_program(five_blocks() + " player1y = 20 : player2y = 60 : player2x = 200"));
    game.run_frames(6);
    EXPECT_EQ(game.box_of(0x10), (Box{.left = 12, .top = 151, .width = 8, .height = 4}));
    EXPECT_EQ(game.console.scanlines(), 262);
}

TEST(Multisprite, ReportsCollisionsWithAnyVirtualSprite) {
    RunningProgram game(multisprite_program(five_blocks() + " player3y = 40 : missile0y = 40",
                                            " a = 0 : if collision(missile0, player1) then a = 1"));
    for (const auto& [x, hits] : {std::pair{52, 0}, {53, 1}, {60, 1}, {61, 0}}) {
        game.set("missile0x", x);
        game.run_frames(6);
        EXPECT_EQ(game.get("a"), hits) << x;
    }
}

TEST(Multisprite, PfheightSetsTheRowsHeight) {
    for (const int pfheight : {0, 1, 3, 7, 15, 31}) {
        RunningProgram game(
            multisprite_program(diagonal_playfield(88) + fmt::format(" COLUPF = $86 : pfheight = {}", pfheight)));
        game.run_frames(2);
        for (int unit = 3; unit <= 88; ++unit) {
            const int pixel = 16 + 4 * ((unit - 1) / (pfheight + 1) % 16);
            ASSERT_EQ(game.colour_at(pixel, 190 - 2 * unit), 0x86) << pfheight << " " << unit;
            ASSERT_EQ(game.colour_at(159 - pixel, 191 - 2 * unit), 0x86) << pfheight << " " << unit;
        }
    }
}

TEST(Multisprite, ThePlayfieldIsBlankUntilDefined) {
    for (const int pfheight : {0, 3, 15}) {
        RunningProgram game(multisprite_program(fmt::format(" COLUPF = $86 : pfheight = {}", pfheight)));
        game.run_frames(2);
        EXPECT_EQ(game.box_of(0x86), std::nullopt);
    }
}

TEST(Multisprite, TheLastSixteenBlocksOfARowCount) {
    RunningProgram game(multisprite_program(playfield_of({"X.", "XXXX.X.............."}) + " COLUPF = $86"));
    game.run_frames(2);
    EXPECT_EQ(game.box_of(0x86), (Box{.left = 20, .top = 126, .width = 120, .height = 64}));
    EXPECT_EQ(game.colour_at(72, 126), 0x86);
}

TEST(Multisprite, PfreadIsTrueOfDarkBlocksOnBothSides) {
    RunningProgram game(multisprite_program(diagonal_playfield(16), " a = 0 : if pfread(x, y) then a = 1"));
    for (int x = 0; x < 32; ++x) {
        for (const int y : {0, 7, 8, 15}) {
            game.set("x", x);
            game.set("y", y);
            game.run_frames(2);
            EXPECT_EQ(game.get("a"), x == y || x == 31 - y ? 0 : 1) << x << " " << y;
        }
    }
}

TEST(Multisprite, PfscrollMovesByARowAfterARowsHeightOfCalls) {
    const std::string setup =
        " const pfscroll_adjust_y = 1\n" + diagonal_playfield(30) + " COLUPF = $86 : pfheight = 3 : player5y = 50";
    RunningProgram game(
        multisprite_program(setup, " f = f + 1\n if f >= 3 && f < 7 then pfscroll down\n if f = 9 then pfscroll up"));
    game.run_frames(5);
    EXPECT_EQ(game.colour_at(16, 189), 0x86);
    game.run_frames(1);
    EXPECT_EQ(game.colour_at(20, 189), 0x86);
    EXPECT_EQ(game.get("player5y"), 46);
    game.run_frames(3);
    EXPECT_EQ(game.colour_at(16, 189), 0x86);
    EXPECT_EQ(game.get("player5y"), 50);
    EXPECT_EQ(game.get("playfieldpos"), 3);
}

TEST(Multisprite, APlayfieldHasNamesAndMayFillSeveralPages) {
    const std::string setup = diagonal_playfield(6) + diagonal_playfield(300) +
                              " COLUPF = $86\n const second_page = (>PF1_data1) + 1\n"
                              " dim outer_page = PF1pointer + 1\n outer_page = second_page : PF1pointer = 3";
    RunningProgram game(multisprite_program(setup));
    game.run_frames(2);
    EXPECT_EQ(game.address_of("PF1_data1") % 256, 0);
    EXPECT_EQ(game.colour_at(16 + 4 * (259 % 16), 189), 0x86);
}

TEST(Multisprite, ScreenheightRaisesTheScoreAndKeepsTheFrameLength) {
    for (const auto& [tv, scanlines, first_row] : {std::tuple{"ntsc", 262, 0}, {"pal", 312, 29}}) {
        for (const auto& [height, score_row] : {std::pair{84, 186}, {80, 178}, {88, 178}, {64, 146}}) {
            RunningProgram game(multisprite_program(
                fmt::format(" set tv {}\n const screenheight = {}\n scorecolor = $1C", tv, height)));
            game.run_frames(3);
            EXPECT_EQ(game.box_of(0x1C), (Box{.left = 62, .top = first_row + score_row, .width = 46, .height = 8}))
                << height;
            EXPECT_EQ(game.console.scanlines(), scanlines) << height;
        }
    }
}

TEST(Multisprite, DrawsScoreBarsAndMinikernels) {
    RunningProgram bars(
        multisprite_program(" const pfscore = 1\n pfscorecolor = $44 : pfscore1 = $80 : pfscore2 = $80"));
    bars.run_frames(2);
    EXPECT_EQ(bars.box_of(0x44), (Box{.left = 16, .top = 194, .width = 128, .height = 8}));

    RunningProgram icons(
        multisprite_program(" lives:\n $FF\n $FF\n $FF\n $FF\n $FF\n $FF\n $FF\n $FF\nend\n"
                            " lives = 64 : lifecolor = $44 : scorecolor = $1C",
                            "", " inline 6lives.asm"));
    icons.run_frames(2);
    EXPECT_EQ(icons.box_of(0x44), (Box{.left = 3, .top = 193, .width = 24, .height = 8}));
    EXPECT_EQ(icons.box_of(0x1C), (Box{.left = 62, .top = 203, .width = 46, .height = 8}));
    EXPECT_EQ(icons.console.scanlines(), 262);
}

TEST(Multisprite, NoscoreKeepsPlayer0sColour) {
    RunningProgram game(multisprite_program(
        " const noscore = 1\n player0:\n $FF\nend\n player0y = 40 : COLUP0 = $0E : scorecolor = $1C"));
    game.run_frames(3);
    EXPECT_NE(game.box_of(0x0E), std::nullopt);
    EXPECT_EQ(game.box_of(0x1C), std::nullopt);
}

std::string spend_cycles(int cycles) { return fmt::format(" asm\n repeat {}\n nop\n repend\nend\n", cycles / 2); }

TEST(Multisprite, LeavesTimeForTheProgramAndItsVblankBlock) {
    const std::string setup = five_blocks() +
                              " missile0x = 159 : missile1x = 159 : ballx = 159 : player0x = 159\n"
                              " player1y = 10 : player2y = 20 : player3y = 30 : player4y = 40 : player5y = 50";
    RunningProgram game(
        multisprite_program(setup, spend_cycles(2440), " vblank\n" + spend_cycles(1380) + " player1x = 50\n return"));
    game.run_frames(1);
    EXPECT_EQ(game.box_of(0x10), (Box{.left = 42, .top = 170, .width = 8, .height = 4}));
    game.run_frames(1);
    EXPECT_EQ(game.console.scanlines(), 262);
}

TEST(Multisprite, DrawsAlikeFromEveryCartridgeAndPowerOnState) {
    const std::string scene =
        five_blocks() + diagonal_playfield(6) + " player1y = 30 : player4y = 60 : COLUPF = $86 : scorecolor = $1C";
    RunningProgram plain(multisprite_program(scene));
    plain.run_frames(6);
    std::uint64_t seed = 0;
    for (const std::string size : {"2k", "8k", "8kSC", "16k", "32kSC", "64k"}) {
        RunningProgram game(multisprite_program(" set romsize " + size + "\n" + scene), {}, ++seed);
        game.run_frames(6);
        EXPECT_TRUE(std::ranges::equal(game.console.pixels(), plain.console.pixels())) << size;
    }
}

TEST(Multisprite, DrawsFromSuperchipRam) {
    RunningProgram game(
        multisprite_program(" set romsize 8kSC\n w005 = $F0 : a = r005 : _COLUP1 = $10\n"
                            " player1pointerlo = $85 : player1pointerhi = $F0 : player1height = 2\n"
                            " player1x = 50 : player1y = 40"));
    game.run_frames(6);
    EXPECT_EQ(game.get("a"), 0xF0);
    EXPECT_EQ(game.box_of(0x10), (Box{.left = 42, .top = 110, .width = 4, .height = 2}));
}

TEST(Multisprite, AProgramsOwnKernelFindsSpritesDeepInAPage) {
    const std::string kernel =
        "multisprite_setup\n inc z\n rts\ndrawscreen\n lda #2\n sta VSYNC\n sta WSYNC\n lsr\n sta VSYNC\n RETURN\n";
    RunningProgram game(multisprite_program(five_blocks()), {{"multisprite_kernel.asm", kernel}});
    game.run_frames(1);
    EXPECT_EQ(game.get("z"), 1);
    EXPECT_GE(game.get("player1pointerlo"), 90);
    EXPECT_EQ(game.get("player1height"), 3);
}

TEST(Multisprite, RefusesWhatTheKernelCannotDo) {
    for (const std::string statement : {"pfpixel", "pfhline", "pfvline"}) {
        const std::string arguments = statement == "pfpixel" ? " 1 1 on" : " 1 1 2 on";
        EXPECT_THAT(first_error(multisprite_program(" " + statement + arguments)), HasSubstr(statement));
    }
    EXPECT_THAT(first_error(multisprite_program(" pfclear")), HasSubstr("multisprite"));
    EXPECT_THAT(first_error(multisprite_program(" pfscroll left")), HasSubstr("it goes up, down or downdown"));
    EXPECT_THAT(first_error(multisprite_program(" player6:\n 1\nend")), HasSubstr("player6"));
    EXPECT_THAT(first_error(multisprite_program(" player1color:\n 1\nend")), HasSubstr("player1color"));
    EXPECT_THAT(first_error(multisprite_program(" const screenheight = 40")), HasSubstr("from 64 to 127"));
}

}  // namespace
}  // namespace woodgrain::kernel_test
