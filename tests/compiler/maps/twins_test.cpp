// A map draws what a `playfield:` block of the same rows does, and costs what the manual says.
#include "tests/compiler/maps/level.h"

namespace woodgrain::map_test {
namespace {

const std::string dpc_start =
    " set kernel DPC+\n pfcolors:\n $0E\nend\n DF0FRACINC = 32 : DF1FRACINC = 32 : DF2FRACINC = 32 : DF3FRACINC = 32\n";

const std::vector<std::string> standard_layouts{
    "",
    " const pfres = 7\n",
    " set kernel_options no_blank_lines\n",
    " playfieldpos = 3\n",
    " set romsize 8kSC\n const pfres = 32\n",
    " const pfhalfwidth = 1\n const pfres = 24\n",
    " set romsize 8kSC\n const pfhalfwidth = 1\n const pfcenter = 1\n",
};

void expect_twins(const std::string& setup, const Level& level, const std::string& statement, const Rows& rows) {
    const std::string start = setup + " COLUPF = $0E\n";
    const auto ours = picture_of(program(start + listed("map cave", level.rows) + statement));
    EXPECT_TRUE(ours == picture_of(program(start + listed("playfield:", rows)))) << setup << statement;
    EXPECT_GT(std::ranges::count(ours, 0x0E / 2), 0) << setup << statement;
}

TEST(MapTwins, InEveryLayoutOfTheStandardKernel) {
    Dice dice(7);
    const Level level = Level::random(dice, 50, 40);
    for (const std::string& layout : standard_layouts) {
        expect_twins(layout, level, " playfield cave", level.rows);
        expect_twins(layout, level, " playfield cave at -3, 35", level.window(-3, 35, 32, 32));
        expect_twins(layout, level, " x = 39 + (SWCHB & 64)\n playfield cave at x, 3", level.window(39, 3, 32, 32));
    }
}

TEST(MapTwins, InTheOtherKernels) {
    Dice dice(8);
    const Level level = Level::random(dice, 40, 14);
    expect_twins(" set kernel multisprite\n pfheight = 7\n", level, " playfield cave", level.rows);
    expect_twins(dpc_start, level, " playfield cave", level.rows);
    expect_twins(dpc_start, level, " playfield cave at 1, 2 rows 5", level.window(1, 2, 32, 5));
    expect_twins(dpc_start, level, " r = 3\n playfield cave rows r", level.window(0, 0, 32, 3));
    expect_twins(dpc_start, level, " pfclear 255\n playfield cave at 0, 9", level.window(0, 9, 32, 30));
}

TEST(MapTwins, WithTheColoursOfAnImage) {
    Dice dice(9);
    const Level level = Level::random(dice, 32, 32);
    std::vector<int> colours(32);
    for (int y = 0; int& colour : colours) colour = colour_of_row(y++);
    const std::string options = " set kernel_options pfcolors\n";
    for (const std::string& setup :
         {options, options + " set romsize 8kSC\n const pfres = 32\n", dpc_start + " DF4FRACINC = 64\n"}) {
        EXPECT_TRUE(
            picture_of(program(setup + " map cave \"cave.png\"\n playfield cave"), {{"cave.png", png_of(level)}}) ==
            picture_of(program(setup + listed("playfield:", level.rows), kernel_test::block("pfcolors", colours))))
            << setup;
    }
}

int bytes_in_use(const std::string& text) {
    std::uint32_t bytes = 0;
    for (const auto& range : compile_text(text).ranges) bytes += range.name.empty() ? 0 : range.size;
    return static_cast<int>(bytes);
}

TEST(MapCosts, NothingUnlessUsed) {
    Dice dice(10);
    const std::string map = listed("map cave", Level::random(dice, 64, 64).rows);
    for (const std::string kernel : {"", " set kernel multisprite\n", " set kernel DPC+\n"})
        EXPECT_EQ(compile_text(program(kernel + map)).rom, compile_text(program(kernel)).rom) << kernel;
}

TEST(MapCosts, ABitABlockAndLessWhereRowsRepeat) {
    Dice dice(11);
    for (const std::string kernel : {"", " set kernel DPC+\n"}) {
        const auto size = [&](int height, int kinds) {
            const std::string map = listed("map cave", Level::random(dice, 124, height, kinds).rows);
            return bytes_in_use(program(kernel + map, " x = x + 1 : y = y + 1 : playfield cave at x, y"));
        };
        const int short_map = size(40, 0);
        EXPECT_NEAR(size(80, 0) - short_map, 40 * 128 / 8.0, 24) << kernel;
        EXPECT_LT(size(80, 4), short_map - 300) << kernel;
    }
}

}  // namespace
}  // namespace woodgrain::map_test
