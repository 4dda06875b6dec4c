// Windows and single blocks of random maps, at random places, against the model.
#include "tests/compiler/maps/level.h"

namespace woodgrain::map_test {
namespace {

// Where the blocks of the playfield are in the picture.
struct Screen {
    std::string setup;
    int columns = 32;
    int rows = 11;
    int top = 13;
    int row_lines = 16;
    bool has_colours = false;
    std::optional<int> fixed_x;
};

const Screen standard{" set romsize auto\n COLUPF = $0E\n"};
const Screen coloured{.setup = " set romsize 32k\n set kernel_options pfcolors\n", .has_colours = true};
const Screen superchip{" set romsize 32kSC\n COLUPF = $0E\n"};
const Screen dpc_plus{.setup =
                          " set kernel DPC+\n DF0FRACINC = 64 : DF1FRACINC = 64 : DF2FRACINC = 64 : DF3FRACINC = 64\n"
                          " DF4FRACINC = 128\n",
                      .rows = 44,
                      .top = 15,
                      .row_lines = 4,
                      .has_colours = true};

Screen multisprite(int pfheight, int x) {
    return {.setup = fmt::format(" set kernel multisprite\n set romsize auto\n pfheight = {}\n", pfheight),
            .columns = 16,
            .rows = 88 / (pfheight + 1),
            .top = 15 + pfheight,
            .row_lines = 2 * (pfheight + 1),
            .fixed_x = x};
}

// Half of them are near an edge.
int random_coordinate(Dice& dice, int side, int seen, bool is_signed) {
    const std::array choices{dice.below(side), dice.below(side + 80) - 40, side - seen + dice.below(5) - 2,
                             dice.below(2) * side + dice.below(5) - 2};
    const int chosen = choices.at(static_cast<std::size_t>(dice.below(4)));
    return is_signed ? chosen : chosen & 0xFF;
}

void expect_window(const RunningProgram& game, const Screen& screen, const Level& level, int left, int top) {
    Rows shown;
    for (int y = 0; y < screen.rows; ++y) {
        std::string& row = shown.emplace_back();
        for (int x = 0; x < screen.columns; ++x) {
            const int colour = game.colour_at(17 + 4 * x, screen.top + y * screen.row_lines);
            row += colour == 0 ? '.' : !screen.has_colours || colour == colour_of_row(top + y) ? 'X' : '?';
        }
    }
    EXPECT_EQ(shown, level.window(left, top, screen.columns, screen.rows)) << "at " << left << ", " << top;
}

void wander(const Screen& screen, const Level& level, bool is_signed, Dice& dice, const std::string& rest = "") {
    SCOPED_TRACE(fmt::format("{}{} by {}, signed {}", screen.setup, level.width(), level.height(), is_signed));
    const std::string x = is_signed ? "x + dx" : "x";
    const std::string y = is_signed ? "y + dy" : "y";
    const std::string loop = fmt::format(" COLUPF = $0E\n playfield cave at {}, {}\n t = cave({}, {})",
                                         screen.fixed_x ? std::to_string(*screen.fixed_x) : x, y, x, y);
    RunningProgram game(
        program(screen.setup + " map cave \"cave.png\"\n var dx as signed, dy as signed\n dx = a : dy = a", loop) +
            rest,
        {{"cave.png", png_of(level)}});
    game.run_frames(2);
    for (int turn = 0; turn < 12 && !testing::Test::HasFailure(); ++turn) {
        const int left = random_coordinate(dice, level.width(), screen.columns, is_signed);
        const int top = random_coordinate(dice, level.height(), screen.rows, is_signed);
        for (const auto& [name, value] : {std::pair<std::string, int>("x", left), {"y", top}}) {
            game.set(name, std::clamp(value, 0, 0xFF));
            game.set("d" + name, value - std::clamp(value, 0, 0xFF));
        }
        game.run_frames(3);
        expect_window(game, screen, level, screen.fixed_x.value_or(left), top);
        EXPECT_EQ(game.get("t"), level.at(left, top) == 'X' ? 1 : 0) << left << ", " << top;
    }
}

void wander_random_levels(const Screen& screen, unsigned seed) {
    Dice dice(seed);
    for (int round = 0; round < 6; ++round) {
        const int kinds = std::array{0, 3, 14}.at(static_cast<std::size_t>(round % 3));
        const int width = kinds == 14 ? 150 + dice.below(107) : 8 + dice.below(100);
        wander(screen, Level::random(dice, width, kinds > 0 ? 100 : 2 + dice.below(70), kinds), round % 2 == 1, dice);
    }
}

TEST(MapWindows, InTheStandardKernel) { wander_random_levels(standard, 1); }
TEST(MapWindows, WithRowColours) { wander_random_levels(coloured, 2); }
TEST(MapWindows, InASuperchip) { wander_random_levels(superchip, 3); }
TEST(MapWindows, InDpcPlus) { wander_random_levels(dpc_plus, 4); }

TEST(MapWindows, InTheMultispriteKernel) {
    Dice dice(5);
    wander(multisprite(7, 3), Level::random(dice, 40, 30), false, dice);
    wander(multisprite(3, -2), Level::random(dice, 12, 60, 4), true, dice);
    wander(multisprite(1, 9), Level::random(dice, 20, 256), true, dice);
}

TEST(MapWindows, OfTheLargestMapSpanBanks) {
    Dice dice(6);
    const Level level = Level::random(dice, 256, 256);
    for (const Screen& screen : {standard, coloured, dpc_plus}) wander(screen, level, true, dice);
    wander({" set romsize 64kSC\n"}, level, false, dice);
    wander({" set romsize 32k\n"}, level, false, dice, " bank 2\n");
}

TEST(MapWindows, TakeWordsAndCalls) {
    const std::string text = listed("map cave", {"X.X.", ".XX."}) +
                             " var far as word = 258, farthest as word = 65535, near as word = 2\n"
                             " a = cave(far, 0) : b = cave(near, 0) : c = cave(far - 257, near - 1)\n"
                             " d = cave(twice(1), twice(0)) + cave(near - 1, cave(near, 0))\n"
                             " e = cave(2, 1) : f = cave(-1, 0) : g = cave.width * 10 + cave.height\n"
                             " playfield cave at farthest, 0\n h = pfread(1, 0)\n"
                             " playfield cave at near, twice(0)\n if pfread(0, 0) && !cave(near + 1, 0) then i = 1\n";
    EXPECT_THAT(values_of(run_basic(text, " function twice(n)\n return n + n\nend"), "abcdefghi"),
                testing::ElementsAre(0, 1, 1, 2, 1, 0, 42, 0, 1));
}

TEST(MapWindows, KnowTheirSize) {
    const std::string text = " def width = 3\n const last = cave.width - 32\n" +
                             listed("map cave", {std::string(256, 'X')}) +
                             " var across as word\n across = cave.width : a = across / 2 : b = last\n"
                             " if across = cave.width then c = cave.height + width";
    EXPECT_THAT(values_of(run_basic(text), "abc"), testing::ElementsAre(128, 224, 4));
}

}  // namespace
}  // namespace woodgrain::map_test
