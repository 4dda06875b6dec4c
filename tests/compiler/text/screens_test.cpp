// Images, and the frame round them.
#include <random>

#include "tests/compiler/text/looking.h"

namespace woodgrain {
namespace {

using compiler::assets::drawn;
using compiler::assets::Rows;

// Its corners are lit, so that it fills its box.
Rows random_art(int width, int height, std::mt19937& dice) {
    Rows rows(static_cast<std::size_t>(height));
    for (std::string& row : rows) {
        for (int x = 0; x < width; ++x) row += dice() % 2 == 0 ? 'X' : '.';
    }
    rows.front().front() = rows.back().back() = 'X';
    return rows;
}

TEST(Screen, ShowsAnImageOfAnyWidthInTheMiddle) {
    std::mt19937 dice(1);
    for (const int width : {5, 22, 33, 42, 48, 49, 92, 96}) {
        const Rows art = random_art(width, width == 48 ? 180 : 9, dice);
        RunningProgram program(" screen card\n image \"a.png\" color $1E\nend" + main_loop("drawscreen card"),
                               {{"a.png", drawn(art)}});
        program.run_frames(3);
        const Pixels first = pixels_of(program);
        program.run_frames(1);
        const Pixels second = pixels_of(program);
        EXPECT_EQ(first == second, width <= 48);
        Rows shown;
        for (std::size_t start = 0; start < first.size(); start += emu::frame_width) {
            std::string row;
            for (std::size_t x = start; x < start + emu::frame_width; ++x) row += first[x] + second[x] > 0 ? 'X' : '.';
            if (row.find('X') != std::string::npos) shown.push_back(row.substr(80 - width / 2, width));
        }
        EXPECT_EQ(shown, art) << width;
    }
}

TEST(Screen, GivesEachRowItsColourAndEachGapItsLines) {
    RunningProgram program(
        " screen card\n image \"a.png\"\n gap 21\n text \"E\" color $1E\nend" + main_loop("drawscreen card"),
        {{"a.png", drawn({"rrrrrrrrr.", "b.bbbbbbbb"})}});
    program.run_frames(3);
    const int top = program.box_of(0x1E).value().top - 21 - 2;
    EXPECT_THAT(program.colour_at(75, top) >> 4, testing::AnyOf(3, 4));
    EXPECT_THAT(program.colour_at(84, top + 1) >> 4, testing::AnyOf(7, 8));
    EXPECT_EQ(program.colour_at(75, top + 2), 0);
}

TEST(Screen, ShowsTheChosenPictureOfASheet) {
    std::mt19937 dice(2);
    std::vector<Rows> pictures;
    Rows sheet(60);
    for (int picture = 0; picture < 5; ++picture) {
        pictures.push_back(random_art(24, 60, dice));
        for (std::size_t y = 0; y < sheet.size(); ++y) sheet[y] += pictures.back()[y];
    }
    RunningProgram program(" sheet art \"a.png\" rows 1 cols 5\n screen card\n image art a / 2 color $1E\nend" +
                               main_loop("drawscreen card"),
                           {{"a.png", drawn(sheet)}});
    program.run_frames(2);
    for (const int number : {0, 1, 2, 3, 4, 100}) {
        program.set("a", 2 * number);
        program.run_frames(2);
        EXPECT_EQ(art_in(program, 0x1E), pictures[static_cast<std::size_t>(std::min(number, 4))]) << number;
        EXPECT_EQ(program.console.scanlines(), 262);
    }
}

TEST(Screen, KeepsTheScanlineCountOnEveryBoardAndTvWhateverItHolds) {
    const std::string game =
        " var w1 as word, w2 as word, w3 as word\n"
        " screen card color c\n text w1\n gap 0\n text w2\n text w3, c\n text \"END\"\nend\n screen empty\nend" +
        main_loop(
            "c = c + 37 : w1 = w1 + 9999 : w2 = w1 : w3 = c\n if c & 1 then drawscreen card\n if c & 2 then drawscreen "
            "empty\n drawscreen");
    const std::vector<std::pair<std::string, int>> targets{
        {"", 262},
        {" set tv pal\n set romsize 8kSC\n", 312},
        {" set romsize 64k\n", 262},
        {" set romsize 64k\n bank 3\n", 262},
        {" set kernel multisprite\n set romsize 16k\n", 262},
        {" set kernel multisprite\n set tv pal\n", 312},
        {" set kernel DPC+\n", 262},
    };
    for (const auto& [settings, scanlines] : targets) {
        RunningProgram program(settings + game);
        program.run_frames(3);
        for (int frame = 0; frame < 16; ++frame) {
            program.run_frames(1);
            ASSERT_EQ(program.console.scanlines(), scanlines) << settings << frame;
        }
    }
}

TEST(Screen, LeavesTheGameAsItWas) {
    const std::string scene =
        " screen card color $80\n text \"A\", a, \"B\"\nend\n player0:\n %11000001\n %01111110\nend\n"
        " player1:\n %10011001\n %11100111\nend\n playfield:\n X..X\n .XX.\nend\n"
        " COLUBK = $C2 : COLUPF = $36 : COLUP0 = $44 : COLUP1 = $66 : NUSIZ0 = 5 : a = 7\n"
        " player0x = 50 : player0y = 40 : player1x = 90 : player1y = 60 : ballx = 30 : bally = 30\n drawscreen\n";
    std::vector<std::string> kernels = text_kernels;
    kernels.emplace_back(" const noscore = 1\n");
    for (const std::string& kernel : kernels) {
        RunningProgram plain(kernel + scene + " drawscreen" + main_loop("drawscreen"));
        RunningProgram visited(kernel + scene + " drawscreen card" + main_loop("drawscreen"));
        plain.run_frames(2);
        visited.run_frames(2);
        for (int frame = 0; frame < 2; ++frame) {
            plain.run_frames(1);
            visited.run_frames(1);
            EXPECT_TRUE(pixels_of(plain) == pixels_of(visited)) << kernel << frame;
        }
        for (const char* name : {"player1x", "player1y", "a"}) EXPECT_EQ(visited.get(name), plain.get(name));
    }
}

TEST(Screen, MovesSoundOn) {
    RunningProgram program(" sound beep\n 4, 9, 8 for 50\nend\n screen card\nend\n play beep" +
                           main_loop("drawscreen card"));
    program.run_frames(3);
    EXPECT_EQ(program.console.last_written(0x1A), 8);
}

TEST(Screen, CostsNothingUnlessItIsDrawn) {
    const std::string game = " COLUBK = 2" + main_loop("drawscreen");
    EXPECT_EQ(compile_text(" screen card color 4\n text \"HI\"\nend\n" + game).rom, compile_text(game).rom);
}

}  // namespace
}  // namespace woodgrain
