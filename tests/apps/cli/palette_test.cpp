#include <algorithm>

#include "tests/apps/cli/workshop.h"
#include "tools/media/palette.h"
#include "tools/media/png.h"

namespace woodgrain::cli {
namespace {

using testing::StartsWith;

class PaletteCommand : public Workshop {};

TEST_F(PaletteCommand, NamesEachColourByItsValueByDefault) {
    succeed("palette");
    EXPECT_THAT(load("atari-2600-ntsc.gpl"), AllOf(StartsWith("GIMP Palette\n"), HasSubstr("\n253 253  72\t$1E\n")));
}

TEST_F(PaletteCommand, PicksTheFormatByTheEnding) {
    succeed("palette a.pal a.ACT a.txt a.hex a.png");
    EXPECT_THAT(load("a.pal"), StartsWith("JASC-PAL\r\n0100\r\n128\r\n0 0 0\r\n63 63 62\r\n"));
    EXPECT_THAT(load("a.hex"), StartsWith("000000\n3f3f3e\n"));
    EXPECT_THAT(load("a.txt"), AllOf(StartsWith(";"), HasSubstr("\r\nFFFDFD48\r\n")));
    EXPECT_EQ(std::ranges::count(load("a.txt"), '\n'), 2 + 128);
    EXPECT_EQ(load("a.ACT").substr(3, 3), "\x3F\x3F\x3E");
    EXPECT_EQ(load("a.ACT").substr(768), std::string("\0\x80\xFF\xFF", 4));
    const tools::Image swatches = tools::decode_png(load("a.png"), "a.png");
    EXPECT_TRUE(std::ranges::equal(swatches.palette, tools::tv_palette(emu::Tv::ntsc)));
    EXPECT_EQ(swatches.pixels.back(), 127);
}

TEST_F(PaletteCommand, ReplacesItsOwnPalette) {
    succeed("palette -o a.hex");
    succeed("palette -o a.hex --tv PAL");
    EXPECT_THAT(load("a.hex"), StartsWith("000000\n0d0d0c\n"));
}

TEST_F(PaletteCommand, KeepsAPaletteThatAPersonChanged) {
    succeed("palette mine.gpl");
    edit("mine.gpl", "$1E", "the sun");
    EXPECT_THAT(fail_with(1, "palette other.gpl mine.gpl"), HasSubstr("mine.gpl"));
    EXPECT_THAT(load("mine.gpl"), HasSubstr("the sun"));
    EXPECT_THAT(files(), ElementsAre("mine.gpl"));
    succeed("palette mine.gpl --force");
    EXPECT_THAT(load("mine.gpl"), HasSubstr("$1E"));
}

TEST_F(PaletteCommand, ListsTheEndingsForAnUnknownOne) {
    EXPECT_THAT(fail_with(2, "palette a.doc"), HasSubstr(".gpl, .pal, .act"));
}

}  // namespace
}  // namespace woodgrain::cli
