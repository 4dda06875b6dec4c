#include <gtest/gtest.h>

#include <algorithm>
#include <initializer_list>

#include "support/colour_matching.h"
#include "support/colour_tables.h"

namespace woodgrain {
namespace {

ColourMatcher matcher_for(std::initializer_list<std::uint32_t> pixels, bool is_pal) {
    ColourCounts counts;
    for (const std::uint32_t pixel : pixels) ++counts[pixel];
    return {counts, is_pal};
}

int nearest(std::uint32_t rgb, bool is_pal = false) { return nearest_tv_colour(TvColour::from_packed(rgb), is_pal); }

std::uint32_t checksum(const TvColours& colours) {
    std::uint32_t sum = 0;
    for (const TvColour colour : colours) sum = sum * 31 + colour.packed();
    return sum;
}

// The figures were read from Stella 6.7's screenshots of a ROM that shows every colour.
TEST(TvColours, AreThoseOnStellasScreen) {
    EXPECT_EQ(tv_colours(false)[0x46 / 2].packed(), 0xC23D3C);
    EXPECT_EQ(checksum(tv_colours(false)), 0xA83F1157);
    EXPECT_EQ(tv_colours(true)[0x46 / 2].packed(), 0x914D1B);
    EXPECT_EQ(checksum(tv_colours(true)), 0x2BFCBCE7);
}

TEST(ColourMatcher, ReadsEveryColourOfEveryPaletteExactly) {
    for (const bool is_pal : {false, true}) {
        for (const TvColours& palette :
             {tv_colours(is_pal), stella_table(is_pal), aseprite_table(is_pal), first_release_table(is_pal)}) {
            ColourCounts counts;
            for (const TvColour colour : palette) ++counts[colour.packed()];
            ColourMatcher matcher(counts, is_pal);
            for (const TvColour colour : palette)
                EXPECT_EQ(matcher.value_of(colour), 2 * (std::ranges::find(palette, colour) - palette.begin()));
        }
    }
}

TEST(ColourMatcher, LetsMostOfTheImageSettleADisagreement) {
    constexpr std::uint32_t grey = 0x6C6C6C;  // PAL's $08 in Stella's table, and $04 in Aseprite's
    constexpr std::uint32_t stellas = 0x836B01;
    constexpr std::uint32_t aseprites = 0x805800;
    EXPECT_EQ(matcher_for({grey, stellas, stellas, aseprites}, true).value_of(TvColour::from_packed(grey)), 0x08);
    EXPECT_EQ(matcher_for({grey, stellas, aseprites, aseprites}, true).value_of(TvColour::from_packed(grey)), 0x04);
}

TEST(ColourMatcher, StillKnowsAColourOfTheLosingPalette) {
    EXPECT_EQ(matcher_for({0x836B01, 0x836B01, 0x805800}, true).value_of(TvColour::from_packed(0x805800)), 0x20);
}

TEST(NearestTvColour, KeepsGreysGrey) {
    for (std::uint32_t level = 0; level < 256; ++level) {
        EXPECT_LT(nearest(level * 0x010101), 0x10) << level;
        EXPECT_LT(nearest(level * 0x010101, true), 0x10) << level;
    }
    EXPECT_EQ(nearest(0x141414), 0x00);
    EXPECT_EQ(nearest(0xFFFFFF), 0x0E);
}

TEST(NearestTvColour, KeepsTheHuesOfAPaintProgramsBrightColours) {
    const auto hue = [](std::uint32_t rgb) { return nearest(rgb) >> 4; };
    EXPECT_EQ(hue(0xFFFF00), 0x1);
    EXPECT_TRUE(hue(0xFF0000) == 0x3 || hue(0xFF0000) == 0x4) << hue(0xFF0000);
    EXPECT_TRUE(hue(0x0000FF) == 0x7 || hue(0x0000FF) == 0x8) << hue(0x0000FF);
    EXPECT_TRUE(hue(0x00FF00) == 0xC || hue(0x00FF00) == 0xD) << hue(0x00FF00);
}

TEST(NearestTvColour, ForgivesAScreenshotThatIsOneLevelOut) {
    for (std::size_t index = 0; index < 128; ++index)
        EXPECT_EQ(nearest(tv_colours(false)[index].packed() ^ 0x010101), 2 * index);
}

}  // namespace
}  // namespace woodgrain
