// The standard kernel's frame, objects and options.
#include <gmock/gmock.h>

#include <array>

#include "tests/kernels/games.h"

namespace woodgrain::kernel_test {
namespace {

using testing::HasSubstr;

constexpr int white = 0x0E;

std::vector<int> twelve_colours() { return {0x12, 0x22, 0x32, 0x42, 0x52, 0x62, 0x72, 0x82, 0x92, 0xA2, 0xB2, 0xC2}; }

// One object by the table in docs/kernels/standard.md.
struct Object {
    std::string name;
    int left = 0;      // added to x
    int last_row = 0;  // added to 2y
    int colour = 0;
    std::vector<int> shape;  // top row first; empty for a line one pixel wide
    int x = 0;
    int y = 0;
    int height = 0;

    bool covers(int pixel, int row) const {
        const int units_up = (((last_row + 2 * y - row) % 512 + 512) % 512) / 2;
        const int across = (pixel - x - left + 320) % 160;
        if (units_up > height) return false;
        if (shape.empty()) return across == 0;
        return across < 8 && (shape[static_cast<std::size_t>(units_up)] << across & 0x80) != 0;
    }
};

TEST(StandardObjects, StandWhereTheirVariablesSay) {
    const std::vector<int> shape0{0x81, 0x42, 0xFF, 0x1C, 0xA5};
    const std::vector<int> shape1{0xF0, 0x0F, 0x99};
    const std::string use_the_others = " missile0y = 0 : missile1y = 0 : bally = 0";
    StandardGame game(program(block("player0", shape0) + block("player1", shape1) + use_the_others,
                              " COLUP0 = $1E : COLUP1 = $44 : COLUPF = $86"));
    // In order of priority.
    std::array<Object, 5> objects{{{.name = "player0", .left = -1, .last_row = 10, .colour = 0x1E, .shape = shape0},
                                   {.name = "missile0", .left = -2, .last_row = 11, .colour = 0x1E},
                                   {.name = "player1", .left = -1, .last_row = 10, .colour = 0x44, .shape = shape1},
                                   {.name = "missile1", .left = -2, .last_row = 10, .colour = 0x44},
                                   {.name = "ball", .left = -2, .last_row = 12, .colour = 0x86}}};
    Dice dice(1);
    for (int frame = 0; frame < 25; ++frame) {
        for (Object& object : objects) {
            object.x = dice.below(165);
            object.y = dice.below(frame % 4 == 0 ? 256 : 92);
            object.height =
                object.shape.empty() ? dice.below(frame % 3 == 0 ? 256 : 9) : static_cast<int>(object.shape.size()) - 1;
            game.set(object.name + "x", object.x);
            game.set(object.name + "y", object.y);
            game.set(object.name + "height", object.height);
        }
        game.run_frames(1);
        for (int row = 13; row <= 186; ++row) {
            for (int pixel = 0; pixel < emu::frame_width; ++pixel) {
                const auto* top =
                    std::find_if(objects.begin(), objects.end(), [&](const Object& o) { return o.covers(pixel, row); });
                ASSERT_EQ(game.colour_at(pixel, row), top == objects.end() ? 0 : top->colour)
                    << frame << ": " << pixel << ", " << row;
            }
        }
        for (const Object& object : objects) ASSERT_EQ(game.get(object.name + "y"), object.y);
    }
}

TEST(StandardObjects, LegacyModeMovesThemLeft) {
    const StandardGame game(program(" set legacy 0.99\n ballx = 60 : bally = 20", " COLUPF = $0E"));
    EXPECT_EQ(game.colour_at(44, 51), white);
    EXPECT_EQ(game.get("ballx"), 60);
}

TEST(StandardObjects, CollisionsLastForOneFrame) {
    StandardGame game(
        program(" ballx = 50 : bally = 20 : missile0x = 50 : missile0y = 20 : missile0height = 3 : ballheight = 3",
                " a = 0 : if collision(missile0, ball) then a = 1"));
    EXPECT_EQ(game.get("a"), 1);
    game.set("ballx", 60);
    game.run_frames(1);
    EXPECT_EQ(game.get("a"), 0);
}

TEST(StandardFrame, IsSteadyWithEveryCombinationOfOptions) {
    std::vector<std::string> combinations{"player1colors", "no_blank_lines",     "pfcolors",
                                          "pfheights",     "pfcolors pfheights", "pfcolors pfheights background"};
    for (const char* rows : {"pfcolors", "pfheights", "pfcolors pfheights"}) {
        for (const char* players : {"player1colors", "playercolors player1colors"}) {
            combinations.push_back(fmt::format("{} {}", players, rows));
            combinations.push_back(fmt::format("{} {} background", players, rows));
        }
    }
    for (const char* with : {"readpaddle", "pfcolors", "pfcolors background"}) {
        combinations.push_back(fmt::format("no_blank_lines {}", with));
        combinations.push_back(fmt::format("player1colors no_blank_lines {}", with));
    }
    combinations.emplace_back("player1colors no_blank_lines");

    for (const std::string& options : combinations) {
        SCOPED_TRACE(options);
        const auto has = [&](const char* option) { return options.find(option) != std::string::npos; };
        StandardGame game(program(fmt::format(" set kernel_options {}\n{}{} pfclear %11000000 : playfieldpos = 3",
                                              options, has("pfheights") ? block("pfheights", std::vector(11, 8)) : "",
                                              has("pfcolors") ? block("pfcolors", twelve_colours()) : ""),
                                  has("background") ? " COLUPF = $0E : COLUBK = 0" : " COLUPF = $0E"));
        EXPECT_EQ(game.console.scanlines(), 262);
        // A loop that lost or gained a cycle would have skewed the lowest rows.
        const int row = has("pfheights") && !has("pfcolors") ? 171 : 183;
        EXPECT_NE(game.colour_at(15, row), game.colour_at(16, row));
        EXPECT_NE(game.colour_at(87, row), game.colour_at(88, row));
        EXPECT_EQ(game.colour_at(79, row), game.colour_at(80, row));
    }
}

TEST(StandardFrame, HasItsStandardLengthForAnyPictureHeight) {
    for (const int height : {2, 4, 5, 6, 7, 8}) {
        for (const int rows : {9, 12}) {
            for (const bool is_pal : {false, true}) {
                StandardGame game(program(fmt::format(" set tv {}\n const pfres = {}\n const pfrowheight = {}",
                                                      is_pal ? "pal" : "ntsc", rows, height)));
                EXPECT_EQ(game.console.scanlines(), is_pal ? 312 : 262) << rows << " rows of " << height;
            }
        }
    }
}

// A loop of 200 turns takes 1001 cycles, or 200 more if it crosses a page, so none is allowed to.
std::string delay(int cycles) {
    std::string text = " asm\n";
    for (; cycles >= 1001; cycles -= 1001)
        text += fmt::format(" ldx #200\n if (<*) > 252\n sleep 6\n endif\nspend{0}\n dex\n bne spend{0}\n", cycles);
    return text + fmt::format(" repeat {}\n nop\n repend\nend\n", cycles / 2);
}

TEST(StandardFrame, LeavesTheProgramItsTime) {
    EXPECT_EQ(StandardGame(program("", delay(2660))).console.scanlines(), 262);
    EXPECT_GT(StandardGame(program("", delay(2800))).console.scanlines(), 262);
    EXPECT_EQ(StandardGame(program(" const noscore = 1", delay(3480))).console.scanlines(), 262);
}

TEST(StandardFrame, LeavesTheVblankBlockItsTime) {
    const StandardGame game(program(" ballx = 50 : bally = 20", " COLUPF = $0E") + " vblank\n" + delay(1680) +
                            " return\n");
    EXPECT_EQ(game.colour_at(48, 51), white);
    EXPECT_EQ(game.colour_at(48, 53), 0);
}

// The trick's stars move with the line on which it starts. These are where batari Basic's build shows them.
TEST(StandardFrame, TheStarfieldTrickKeepsItsStars) {
    const StandardGame game(
        program(" set kernel_options no_blank_lines\n missile0x = 34", " ENAM0 = 2 : COLUP0 = $0E") +
        " vblank\n asm\n lda #$FF\n sta HMM0\n lda #$C0\n sta WSYNC\n sta HMOVE\n sleep 5\n sta HMM0\nend\n return\n");
    EXPECT_EQ(game.colour_at(124, 0), white);
    EXPECT_EQ(game.colour_at(106, 1), white);
}

TEST(StandardFrame, ShakescreenLowersThePicture) {
    StandardGame game(program(" dim shakescreen = s\n s = 128 : pfclear 255", " COLUPF = $0E"));
    EXPECT_EQ(game.colour_at(20, 11), white);
    game.set("s", 0);
    game.run_frames(1);
    EXPECT_EQ(game.colour_at(20, 11), 0);
    EXPECT_EQ(game.colour_at(20, 12), white);
    EXPECT_EQ(game.console.scanlines(), 262);
}

TEST(StandardFrame, InterlacedFieldsAreWhole) {
    StandardGame game(program(" const interlaced = 1"));
    for (int field = 0; field < 2; ++field) {
        game.run_frames(1);
        EXPECT_EQ(game.console.scanlines(), 262);
    }
}

TEST(StandardFrame, DebugCyclesColoursAnOverrun) {
    EXPECT_EQ(StandardGame(program(" set debug cycles", " COLUBK = 0")).colour_at(0, 50), 0);
    EXPECT_NE(StandardGame(program(" set debug cycles", " COLUBK = 0\n" + delay(3100))).colour_at(0, 50), 0);
}

TEST(StandardOptions, EachRowHasItsColour) {
    const StandardGame game(program(" set kernel_options pfcolors\n pfclear 255", block("pfcolors", twelve_colours())));
    for (int row = 0; row < 11; ++row) EXPECT_EQ(game.colour_at(20, 11 + 16 * row), 0x12 + 0x10 * row);
}

TEST(StandardOptions, FiveColourTablesStayApart) {
    std::string blocks;
    for (int table = 0; table < 5; ++table)
        blocks += fmt::format(" if a = {} then", table) + block("pfcolors", std::vector(12, 2 + 2 * table));
    StandardGame game(program(" set kernel_options pfcolors\n pfclear 255", blocks));
    for (int table = 0; table < 5; ++table) {
        game.set("a", table);
        game.run_frames(2);
        EXPECT_EQ(game.colour_at(20, 180), 2 + 2 * table);
    }
}

TEST(StandardOptions, AShortTableRunsOnIntoTheNextPicture) {
    const std::string eleven =
        " set kernel_options player1colors pfcolors\n pfclear 255\n" + block("pfcolors", std::vector(11, 0x22));
    EXPECT_EQ(StandardGame(program(eleven + block("player0", {0x46, 0x11}))).colour_at(20, 11), 0x46);
    EXPECT_EQ(StandardGame(program(eleven)).colour_at(20, 11), 0xFE);

    const StandardGame game(program(eleven + block("player1color", {0x32}) + block("player1", {0x84, 0x84}) +
                                    " player1x = 5 : player1y = 20"));
    EXPECT_EQ(game.colour_at(4, 50), 0x32);
    EXPECT_EQ(game.colour_at(4, 48), 0x84);
}

TEST(StandardOptions, AProgramCanStepFromOneShapeToTheNext) {
    const StandardGame game(program(block("player0", {0x81}) + " a = player0pointerlo\n" + block("player0", {0x3C}) +
                                        " player0pointerlo = a + 1 : player0x = 21 : player0y = 20",
                                    " COLUP0 = $0E"));
    EXPECT_EQ(game.bits(20, 50), 0x3C);
}

TEST(StandardOptions, ColoursWithoutTheirOptionShowNoMissile) {
    const StandardGame game(
        program(block("player0color", {2, 4}) + block("player1color", {6, 8}), " COLUP0 = $0E : COLUP1 = $0E"));
    EXPECT_EQ(game.box_of(white), std::nullopt);
}

TEST(StandardOptions, ColoursWithoutTheirOptionAreKeptOnlyForAssemblyThatReadsThem) {
    const auto pointed_at = [](const std::string& assembly) {
        const StandardGame game(program(block("player1color", {0x46})) + " asm\n" + assembly + "end\n");
        const int pointer = game.get("missile1height") + 256 * game.get("missile1y");
        return game.built.rom.at(static_cast<std::size_t>(pointer & 0xFFF));
    };
    EXPECT_EQ(pointed_at(" lda (player1color),y\n"), 0x46);
    EXPECT_NE(pointed_at(" sta player1color\n lda (player1color),y\n"), 0x46);
}

TEST(StandardOptions, RowsHaveTheirHeights) {
    const std::string heights = block("pfheights", {12, 2, 6, 8, 8, 8, 8, 8, 8, 8, 12}) + " pfclear 255\n";
    for (const std::string& setup :
         {" set kernel_options pfheights\n" + heights,
          " set kernel_options pfheights pfcolors\n" + heights + block("pfcolors", twelve_colours())}) {
        StandardGame game(program(setup, " COLUPF = $0E"));
        std::vector<int> blank_rows;
        for (int row = 11; row < 70; ++row) {
            if (game.colour_at(20, row) == 0) blank_rows.push_back(row);
        }
        EXPECT_THAT(blank_rows, testing::ElementsAre(34, 38, 50, 66));
        EXPECT_EQ(game.console.scanlines(), 262);
    }
}

TEST(StandardOptions, PlayerColoursSurviveScrolling) {
    StandardGame game(program(" set kernel_options playercolors player1colors pfcolors\n" +
                                  block("pfcolors", twelve_colours()) + block("player0", {0x80, 0x80}) +
                                  block("player0color", {0x36, 0x58}) + " player0x = 5 : player0y = 20",
                              " pfscroll up"));
    game.run_frames(5);
    EXPECT_EQ(game.colour_at(4, 50), 0x36);
    EXPECT_EQ(game.colour_at(4, 48), 0x58);
}

TEST(StandardOptions, ThePaddleReadingFollowsTheKnob) {
    StandardGame game(program(" set kernel_options no_blank_lines readpaddle\n currentpaddle = 1"));
    std::vector<int> readings;
    for (const int resistance : {40, 70, 100}) {
        emu::Controls controls;
        controls.paddles[1] = static_cast<std::uint8_t>(resistance);
        game.console.set_controls(controls);
        game.run_frames(2);
        readings.push_back(game.get("paddle"));
    }
    EXPECT_GT(readings[0], readings[1]);
    EXPECT_GT(readings[1], readings[2]);
}

TEST(StandardErrors, SayWhatIsMissing) {
    const auto error = [](const std::string& setup) { return render(compile_text(program(setup)).diagnostics.at(0)); };
    const std::string both = " set kernel_options pfcolors pfheights\n";
    EXPECT_THAT(error(block("pfcolors", {2, 4})), HasSubstr("add `pfcolors` to `set kernel_options`"));
    EXPECT_THAT(error(both + block("pfcolors", {2, 4})), HasSubstr("needs a `pfheights:` block"));
    EXPECT_THAT(error(both + block("pfheights", {8, 4}) + block("pfheights", {8, 6})), HasSubstr("one table of each"));
    EXPECT_THAT(error(" set kernel_options pfcolors\n" + block("pfcolors", std::vector(60, 2))),
                HasSubstr("too many rows"));
    EXPECT_THAT(error(" const pfres = 20"), HasSubstr("Superchip"));
    EXPECT_THAT(error(" const pfres = 0"), HasSubstr("1 to 12 rows"));
    EXPECT_THAT(error(" pfscroll dwon"), HasSubstr("did you mean `down`?"));
    EXPECT_THAT(first_error(program(" pfscroll dwon")), HasSubstr("`dwon`"));
    EXPECT_THAT(error(block("bkcolors", {2})), HasSubstr("it needs `set kernel DPC+`"));
}

}  // namespace
}  // namespace woodgrain::kernel_test
