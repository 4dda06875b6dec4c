// What the DPC+ kernel draws.
#include <gmock/gmock.h>

#include <numeric>

#include "tests/kernels/games.h"

namespace woodgrain::kernel_test {
namespace {

constexpr int red = 0x44;
constexpr int green = 0xC8;
constexpr int score_top = 180;

int colour_of(int player) { return 0x16 + 0x10 * player; }

std::string all_boxes(int height) {
    std::string text;
    for (int player = 0; player <= 9; ++player) text += box(player, height, colour_of(player));
    return text;
}

testing::AssertionResult shows_box(const DpcGame& game, int x, int y, int height, int colour) {
    int visible = 0;
    for (int row = 0; row < height; ++row) {
        const int line = (y + row) % 256;
        for (int column = 0; column < 8 && line < DpcGame::lines; ++column, ++visible) {
            if (game.colour((x + column) % 160, line) == colour) continue;
            return testing::AssertionFailure()
                   << "no box at " << x << "," << y << ": row " << row << ", pixel " << column;
        }
    }
    if (game.count(colour) == visible) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "stray pixels of the box at " << x << "," << y;
}

TEST(DpcSprites, ReachEveryPixelAtTheTopAndAfterAMove) {
    DpcGame game({.setup = all_boxes(5) + " player0y = 100 : player1y = 10 : player2y = 40\n"});
    game.run(10);
    for (int x = 0; x < 160; ++x) {
        game.set("player0x", x);
        game.set("player1x", 159 - x);
        game.set("player2x", x);
        game.run();
        ASSERT_TRUE(shows_box(game, x, 100, 5, colour_of(0)));
        ASSERT_TRUE(shows_box(game, 159 - x, 10, 5, colour_of(1)));
        ASSERT_TRUE(shows_box(game, x, 40, 5, colour_of(2)));
        ASSERT_EQ(game.console.scanlines(), 262);
    }
}

TEST(DpcSprites, SlideInAtTheTopAndOutAtTheBottom) {
    DpcGame game({.bank_1 = " set dpcspritemax 1\n", .setup = all_boxes(9) + " player0x = 40 : player1x = 90\n"});
    for (int y = 0; y < 256; ++y) {
        game.set("player0y", y);
        game.set("player1y", 255 - y);
        game.run();
        ASSERT_TRUE(shows_box(game, 40, y, 9, colour_of(0)));
        ASSERT_TRUE(shows_box(game, 90, 255 - y, 9, colour_of(1)));
    }
}

// Six at a time, since a move can cut into a sprite that is lower in the column.
TEST(DpcSprites, SettleWithoutFlickerInAnyOrderWhenFarEnoughApart) {
    DpcGame game({.setup = all_boxes(6) + " player0y = 200\n"});
    Dice dice(1);
    std::array<int, 9> players{};
    std::iota(players.begin(), players.end(), 1);
    for (int round = 0; round < 20; ++round) {
        dice.shuffle(players);
        for (int place = 0; place < 9; ++place) {
            game.set(fmt::format("player{}x", players[place]), dice.below(160));
            game.set(fmt::format("player{}y", players[place]), place < 6 ? 2 + 27 * place : 200);
        }
        game.run(10);
        for (int place = 0; place < 6; ++place) {
            const int x = game[fmt::format("player{}x", players[place])];
            ASSERT_TRUE(shows_box(game, x, 2 + 27 * place, 6, colour_of(players[place])));
        }
    }
}

TEST(DpcSprites, TakeTurnsWhenUnderSixLinesApart) {
    DpcGame game({.setup = all_boxes(8) + " player1y = 50 : player2y = 63 : player2x = 80\n"});
    game.run(4);
    const bool first_was_shown = game.count(colour_of(1)) > 0;
    EXPECT_NE(first_was_shown, game.count(colour_of(2)) > 0);
    EXPECT_EQ(game.run().count(colour_of(first_was_shown ? 2 : 1)), 64);
    EXPECT_EQ(game.count(colour_of(first_was_shown ? 1 : 2)), 0);

    game.set("player2y", 64);
    game.run(2);
    EXPECT_EQ(game.count(colour_of(1)) + game.count(colour_of(2)), 128);
}

TEST(DpcSprites, KeepTheFrameSteadyWhateverTheirVariablesHold) {
    DpcGame game({.setup = all_boxes(8)});
    Dice dice(2);
    for (int frame = 0; frame < 300; ++frame) {
        for (int address = 0x80; address <= 0xC4; ++address) {
            const bool is_height = address >= 0xA5 && address <= 0xAE;
            const auto value = static_cast<std::uint8_t>(dice.below(is_height && frame % 2 == 0 ? 12 : 256));
            game.console.poke(static_cast<emu::Address>(address), value);
        }
        ASSERT_EQ(game.run().console.scanlines(), 262) << "frame " << frame;
    }
}

TEST(DpcSprites, WrapTheirXInRam) {
    DpcGame game({.setup = all_boxes(4) + " player1y = 10 : player1x = 255 : player2y = 50 : player2x = 161\n"});
    game.run();
    EXPECT_EQ(game["player1x"], 159);
    EXPECT_EQ(game["player2x"], 1);
}

TEST(DpcSprites, AreMaskedAtEitherEdge) {
    DpcGame game({.setup = box(1, 1, red) + " player1y = 10 : player1x = 157\n"});
    for (const int reflection : {0, 8}) {
        game.set("_NUSIZ1", 0xC0 | reflection);
        EXPECT_EQ(game.run().count(red), 3);
        EXPECT_EQ(game.colour(159, 10), red);
        game.set("_NUSIZ1", 0x80 | reflection);
        EXPECT_EQ(game.run().count(red), 4);
        EXPECT_EQ(game.colour(1, 10), red);
    }
}

TEST(DpcSprites, ShowTheNextTableWhenTallerThanTheirColours) {
    DpcGame game({.setup = even_block("player0", "$FF", 2) + even_block("player0color", "$44") +
                           even_block("player1color", "$C8")});
    game.run();
    EXPECT_EQ(game.colour(0, 0), red);
    EXPECT_EQ(game.colour(0, 1), green);
}

TEST(DpcMissiles, StartOnEvenLinesWhileTheBallStartsAnywhere) {
    DpcGame game({.setup = even_block("pfcolors", "$0E") +
                           " COLUM0 = $44 : missile0x = 21 : missile0y = 11 : missile0height = 4\n"
                           " COLUM1 = $C8 : missile1x = 41 : missile1y = 11 : missile1height = 4\n"
                           " ballx = 61 : bally = 11 : ballheight = 3\n"});
    game.run();
    for (int line = 0; line < 20; ++line) {
        EXPECT_EQ(game.colour(20, line) == red, line >= 12 && line < 16) << line;
        EXPECT_EQ(game.colour(40, line) == green, line >= 11 && line < 15) << line;
        EXPECT_EQ(game.colour(60, line) == 0x0E, line >= 11 && line < 14) << line;
    }
}

// Row r of the playfield is lit if r is odd, and its background is colour 2r.
std::string striped_playfield() {
    std::string blocks = " playfield:\n";
    std::string background = " bkcolors:\n";
    for (int row = 0; row < 256; ++row) {
        blocks += " " + std::string(32, row % 2 == 1 ? 'X' : '.') + "\n";
        background += fmt::format(" {}\n", 2 * row % 254);
    }
    return blocks + "end\n" + background + "end\n" + even_block("pfcolors", "254", 256);
}

// The filler driver keeps a fetcher's fraction from one frame to the next, which is the hard case.
TEST(DpcPlayfield, IsSteadyAtEveryIncrementThoughItIsWrittenOnce) {
    DpcGame game({.setup = striped_playfield(),
                  .each_frame = " if a <> b then b = a : DF6FRACINC = a : DF0FRACINC = a : DF3FRACINC = 255 - a\n"});
    for (int increment = 1; increment < 256; ++increment) {
        game.set("a", increment);
        game.run(3);
        for (int line = 0; line < DpcGame::lines; ++line) {
            ASSERT_EQ(game.colour(16, line) == 254, line * increment / 256 % 2 == 1) << increment << " line " << line;
            ASSERT_EQ(game.colour(143, line) == 254, line * (255 - increment) / 256 % 2 == 1) << increment;
            ASSERT_EQ(game.colour(0, line), 2 * (line / 2 * increment / 256)) << increment << " line " << line;
        }
    }
}

TEST(DpcPlayfield, TakesIncrementsThatAssemblyWrites) {
    DpcGame game(
        {.setup = striped_playfield() + " DF0FRACINC = 1\n", .each_frame = " asm\n lda #128\n sta DF0FRACINC\nend\n"});
    EXPECT_EQ(game.run(3).colour(16, 2), 254);
}

TEST(DpcPlayfield, IgnoresPrimingReadsAsBatariBasicsDriverDoes) {
    const std::string increments = " DF6FRACINC = 255 : DF0FRACINC = 255\n";
    const std::string priming = " asm\n lda DF6FRACDATA\n lda DF0FRACDATA\nend\n";
    EXPECT_TRUE(DpcGame({.setup = striped_playfield(), .each_frame = increments + priming}).run(3).picture() ==
                DpcGame({.setup = striped_playfield(), .each_frame = increments}).run(3).picture());
}

TEST(DpcPlayfield, LendsAFetcherToAProgramThatAimsIt) {
    DpcGame game({.setup = striped_playfield() +
                           " DF6FRACINC = 128\n asm\n lda #<BKCOLS\n sta DF6FRACLOW\n"
                           " lda #>BKCOLS\n sta DF6FRACHI\n repeat 5\n lda DF6FRACDATA\n repend\n sta a\nend\n"});
    EXPECT_EQ(game["a"], 4);
}

TEST(DpcPlayfield, HasAll256Rows) {
    DpcGame game({.setup = striped_playfield() + " pfscroll 255 : pfscroll 255 6 6\n"});
    game.run();
    EXPECT_EQ(game.colour(16, 0), 254);
    EXPECT_EQ(game.colour(143, 0), 254);
    EXPECT_EQ(game.colour(0, 0), 2 * 255 % 254);
}

TEST(DpcScore, HasRowColoursAndBars) {
    DpcGame game({.bank_1 = " const pfscore = 1\n",
                  .setup = " a = $44\n scorecolors:\n $C8\n a\n a\n a\n a\n a\n a\n a\nend\n"
                           " score = 111111 : pfscorecolor = $0E : pfscore1 = %10000000 : pfscore2 = %10000000\n"});
    game.run();
    for (int digit = 0; digit < 6; ++digit) {
        EXPECT_EQ(game.colour(60 + 8 * digit, score_top), green);
        EXPECT_EQ(game.colour(60 + 8 * digit, score_top + 7), red);
    }
    EXPECT_EQ(game.colour(16, score_top), 0x0E);
    EXPECT_EQ(game.colour(143, score_top + 7), 0x0E);
    EXPECT_EQ(game.count(0x0E), 2 * 4 * 8);
}

TEST(DpcScore, ShowsTenAsBlankAndHigherDigitsAsBlocks) {
    DpcGame game({.setup = even_block("scorecolors", "$44", 8) +
                           " dim high = score : dim middle = score + 1 : dim low = score + 2\n"
                           " high = $AA : middle = $AB : low = $FA\n"});
    EXPECT_EQ(game.run().count(red), 2 * 64);
}

TEST(DpcFrame, GrowsByExactlyTheLinesOfAMinikernel) {
    DpcGame game(
        {.bank_1 = " asm\nminikernel\n ldx a\nwait\n sta WSYNC\n dex\n bne wait\n rts\nend\n", .setup = " a = 1\n"});
    const int shortest = game.run(2).console.scanlines();
    for (int lines = 2; lines <= 40; ++lines) {
        game.set("a", lines);
        ASSERT_EQ(game.run().console.scanlines(), shortest + lines - 1);
    }
}

std::string one_delay_loop(int cycles) {
    return fmt::format(" asm\n ldx #{}\n nop\n nop\n bit 0\n dex\n bne *-5\nend\n", cycles / 12);
}

TEST(DpcFrame, LeavesTimeForTheProgramAndAVblankBlock) {
    DpcGame game({.bank_1 = " vblank\n" + one_delay_loop(600) + " player0y = 50\n return\n",
                  .setup = box(0, 1, red) + " COLUM0 = $44 : DF0FRACINC = 8\n",
                  .each_frame = " player0y = 0\n" + one_delay_loop(2400)});
    EXPECT_EQ(game.run(3).console.scanlines(), 262);
    EXPECT_TRUE(shows_box(game, 0, 50, 1, red));
}

TEST(DpcFrame, KeepsTemp5AndTemp6) {
    DpcGame game({.setup = " temp5 = 55 : temp6 = 66 : drawscreen : a = temp5 : b = temp6\n"});
    game.run(2);
    EXPECT_EQ(game["a"], 55);
    EXPECT_EQ(game["b"], 66);
}

TEST(DpcFrame, IsTheSameFromAnyPowerOnState) {
    const DpcSource source{.setup = all_boxes(7) + striped_playfield() +
                                    " DF1FRACINC = 77 : player3y = 9 : player4y = 12\n"};
    const std::vector<std::uint8_t> expected = DpcGame(source).run(3).picture();
    for (std::uint64_t seed = 1; seed <= 6; ++seed)
        EXPECT_TRUE(DpcGame(source, seed).run(3).picture() == expected) << seed;
}

// batari Basic's helper takes over 18,000 cycles for nine sprites.
TEST(DpcFrame, CostsTheArmUnderThreeScanlinesWithTenTallSprites) {
    std::string places;
    for (int player = 1; player <= 9; ++player) places += fmt::format(" player{}y = {}\n", player, 20 * (player - 1));
    DpcGame game({.setup = all_boxes(14) + places});
    const std::uint64_t before = game.run().console.arm_cycles();
    EXPECT_LT(game.run().console.arm_cycles() - before, 3U * 4459);
}

}  // namespace
}  // namespace woodgrain::kernel_test
