// Images as paint programs export them either give the clean sheet's cells or are refused with the cause.
#include <gmock/gmock.h>

#include <random>

#include "compiler/assets/grid.h"
#include "compiler/assets/scaling.h"
#include "tests/compiler/animation/art_files.h"

namespace woodgrain::compiler::assets {
namespace {

using testing::HasSubstr;

const Rows walkers{"...rr......rr......rr......rr...", "...rrr.....rrr.....rrr.....rrr..",
                   "...bb......bb......bb......bb...", "..bbbb....bbb......bb.....bbbb..",
                   ".b.bb.b...bbbb.....bbb...b.bb...", "...bb......bb......bb......bb...",
                   "..b..b....b.b......b......b..b..", ".bb..bb...b.bb.....bb....bb...b."};
constexpr Grid strip_of_four{.rows = 1, .columns = 4, .count = 4};

std::vector<std::vector<Pixel>> cells_of(const Image& image, Grid grid = strip_of_four, std::optional<int> scale = {}) {
    const Asset file{.name = "art.png", .bytes = png_of(image)};
    std::vector<Image> cells = read_grid(file, grid);
    undo_scaling(file, cells, scale);
    std::vector<std::vector<Pixel>> pixels;
    pixels.reserve(cells.size());
    for (const Image& cell : cells) pixels.push_back(cell.pixels);
    return pixels;
}

std::string cause_for(const Image& image, Grid grid = strip_of_four) {
    return refusal_of([&] { cells_of(image, grid); });
}

template <typename Paint>
Image redrawn(int width, int height, const Paint& paint) {
    Image image = Image::blank(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) image.at(x, y) = paint(x, y);
    }
    return image;
}

Pixel ink(char letter) { return painted({{letter}}).pixels[0]; }

template <typename Paint>
Image over(const Image& art, const Paint& background) {
    return redrawn(art.width, art.height,
                   [&](int x, int y) { return art.at(x, y).is_clear() ? background(x, y) : art.at(x, y); });
}

Image flattened(const Image& art, char background) {
    return over(art, [&](int, int) { return ink(background); });
}

Image enlarged(const Image& art, int scale) {
    return redrawn(art.width * scale, art.height * scale, [&](int x, int y) { return art.at(x / scale, y / scale); });
}

TEST(CarelessImage, IsShrunkIfItWasScaledUp) {
    const Image art = painted(walkers);
    for (const int scale : {2, 3, 12}) {
        EXPECT_EQ(cells_of(enlarged(art, scale)), cells_of(art));
        EXPECT_EQ(cells_of(enlarged(flattened(art, 'm'), scale)), cells_of(art));
    }
    EXPECT_EQ(cells_of(enlarged(art, 2), strip_of_four, 1)[0].size(), 16 * 16);
    EXPECT_THAT(refusal_of([&] { cells_of(art, strip_of_four, 2); }), HasSubstr("not made of squares"));
}

TEST(CarelessImage, IsDrawnIfAllOfItIsFaint) {
    Image faint = painted(walkers);
    for (Pixel& pixel : faint.pixels) pixel.alpha /= 3;
    EXPECT_EQ(cells_of(faint), cells_of(painted(walkers)));
    faint.at(3, 0) = ink('r');
    EXPECT_THAT(cause_for(faint), HasSubstr("`art.png` is faint"));
}

TEST(CarelessImage, LosesAFlatBackgroundWhateverIsInTheCorner) {
    Image art = painted(walkers);
    art.at(0, 0) = ink('r');
    for (const char background : {'m', 'k', 'X', 'g'}) {
        Image flat = flattened(art, background);
        EXPECT_EQ(cells_of(flat), cells_of(art));
        flat.at(31, 0) = {};
        EXPECT_EQ(cells_of(flat), cells_of(art));
        for (const int y : {1, 2, 3}) flat.at(31, y) = {};
        EXPECT_THAT(cause_for(flat), HasSubstr("with clear pixels in it"));
    }
}

TEST(CarelessImage, IsRefusedOnACheckerboard) {
    for (const int square : {1, 2, 4, 8}) {
        for (const int shift : {0, 1}) {
            const auto board = [&](int x, int y) {
                return ink(((x + shift) / square + y / square) % 2 == 0 ? 'X' : 'g');
            };
            EXPECT_THAT(cause_for(over(painted(walkers), board)), HasSubstr("checkerboard")) << square;
        }
    }
    EXPECT_THAT(
        cause_for(over(painted(walkers), [](int x, int y) { return ink((x / 2 + y / 2) % 2 == 0 ? 'm' : 'k'); })),
        HasSubstr("checkerboard"));
}

TEST(CarelessImage, IsRefusedWithJpegNoise) {
    std::mt19937 random(1);
    for (const unsigned noise : {2U, 12U}) {
        const auto near_white = [&] { return static_cast<std::uint8_t>(255 - random() % noise); };
        EXPECT_THAT(cause_for(over(painted(walkers),
                                   [&](int, int) { return Pixel::from_bytes(near_white(), near_white(), 255, 255); })),
                    HasSubstr("JPEG"));
    }
}

TEST(CarelessImage, IsRefusedWithGutters) {
    const Image art = painted(walkers);
    const auto spaced = [&](int margin, int gutter, int width, char line) {
        return redrawn(width, 8, [&](int x, int y) {
            const int cell = (x - margin) / (8 + gutter);
            const int inside = (x - margin) % (8 + gutter);
            return x < margin || inside >= 8 || cell > 3 ? ink(line) : art.at(cell * 8 + inside, y);
        });
    };
    EXPECT_THAT(cause_for(spaced(0, 4, 44, '.')), HasSubstr("gutters"));
    EXPECT_THAT(cause_for(spaced(2, 4, 48, 'm')), HasSubstr("gutters"));
    EXPECT_THAT(cause_for(flattened(spaced(0, 1, 36, 'k'), 'X')), HasSubstr("gutters"));
    EXPECT_THAT(cause_for(spaced(0, 1, 35, '.')), HasSubstr("doesn't divide"));
}

TEST(CarelessImage, IsRefusedIfItsStripRunsTheOtherWay) {
    const Image art = painted(walkers);
    const Image upright = redrawn(8, 32, [&](int x, int y) { return art.at(y / 8 * 8 + x, y % 8); });
    EXPECT_EQ(cells_of(upright, {4, 1, 4}), cells_of(art));
    EXPECT_THAT(cause_for(upright), HasSubstr("run the other way"));
    EXPECT_THAT(cause_for(upright.cropped({0, 0, 8, 16}), {1, 2, 2}), HasSubstr("run the other way"));
    EXPECT_THAT(cause_for(art, {4, 1, 4}), HasSubstr("run the other way"));
}

TEST(CarefulImage, IsLeftAsItWasDrawn) {
    const Rows ball{".XXXXXX.", "XXXXXXXX", "XXrrXXXX", "XXXXXXXX", "XXXXXXXX", "XXXXXXXX", "XXXXXXXX", ".XXXXXX."};
    const Rows chunky{"XX..XX..", "XX..XX..", "..XX..XX", "..XX..XX", "XX....XX", "XX....XX"};
    const Rows box{"................", "................", "....XXXXXXXX....", "....XXXXXXXX...."};
    const Rows holed{"XXXXXXXX", "XXXXXXXX", "XXX.XXXX", "XXXXXXXX", "rrrrrrrr", "XXXXXXXX"};
    const Rows dither{"X.X.X.X.", ".X.X.X.X", "X.X.X.X.", ".X.X.X.X"};
    for (const Rows& rows : {ball, chunky, box, holed, dither})
        EXPECT_EQ(cells_of(painted(rows), {})[0], painted(rows).pixels) << rows[0];
    for (const Rows& rows : {ball, box, dither})
        EXPECT_EQ(cells_of(flattened(painted(rows), 'k'), {})[0], painted(rows).pixels) << rows[0];
    EXPECT_EQ(cause_for(painted(Rows(32, "X..XX..X"))), "");
}

}  // namespace
}  // namespace woodgrain::compiler::assets
