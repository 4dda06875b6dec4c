// Snapshots as PNG optimisers leave them, saved by this release or the first.
#include <gmock/gmock.h>
#include <png.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "support/colour_tables.h"
#include "tools/media/png.h"
#include "tools/regress/snapshot.h"

namespace woodgrain::tools {
namespace {

Image painted(const std::vector<std::uint8_t>& pixels, const TvColours& colours) {
    Image image{static_cast<int>(pixels.size()), 1, pixels, {}};
    for (const TvColour colour : colours) image.palette.push_back({colour.red, colour.green, colour.blue});
    return image;
}

Image with_palette_reversed(Image image) {
    std::ranges::reverse(image.palette);
    for (std::uint8_t& pixel : image.pixels) pixel = static_cast<std::uint8_t>(image.palette.size() - 1 - pixel);
    return image;
}

// With few colours left, libpng also writes fewer bits a pixel.
Image with_unused_colours_dropped(const Image& image) {
    Image small{image.width, image.height, {}, {}};
    for (const std::uint8_t pixel : image.pixels) {
        const auto index = std::ranges::find(small.palette, image.palette[pixel]) - small.palette.begin();
        if (index == std::ssize(small.palette)) small.palette.push_back(image.palette[pixel]);
        small.pixels.push_back(static_cast<std::uint8_t>(index));
    }
    return decode_png(encode_png(small), "a.png");
}

Image without_palette(const Image& image, png_uint_32 format) {
    std::vector<std::uint8_t> levels;
    for (const std::uint8_t pixel : image.pixels) {
        const Rgb colour = image.palette[pixel];
        levels.push_back(colour.red);
        if (format == PNG_FORMAT_RGB) levels.insert(levels.end(), {colour.green, colour.blue});
    }
    png_image png{
        .version = PNG_IMAGE_VERSION, .width = static_cast<png_uint_32>(image.width), .height = 1, .format = format};
    std::string bytes(2000, '\0');
    png_alloc_size_t size = bytes.size();
    png_image_write_to_memory(&png, bytes.data(), &size, 0, levels.data(), 0, nullptr);
    return decode_png(bytes.substr(0, size), "a.png");
}

class OptimisedSnapshot : public testing::TestWithParam<std::tuple<bool, bool>> {
protected:
    static bool is_pal() { return std::get<0>(GetParam()); }

    static Image saved(const std::vector<std::uint8_t>& pixels) {
        const bool is_first_release = std::get<1>(GetParam());
        return painted(pixels, is_first_release ? first_release_table(is_pal()) : tv_colours(is_pal()));
    }

    static bool passes(const std::vector<std::uint8_t>& pixels, const Image& snapshot) {
        return !compare_with_snapshot(painted(pixels, tv_colours(is_pal())), snapshot);
    }
};

TEST_P(OptimisedSnapshot, PassesWithEveryColourAndFailsWithOneChanged) {
    std::vector<std::uint8_t> pixels(128);
    std::iota(pixels.begin(), pixels.end(), 0);
    std::vector<std::uint8_t> changed = pixels;
    ++changed[40];
    const Image whole = saved(pixels);
    for (const Image& snapshot : {whole, with_palette_reversed(whole), with_unused_colours_dropped(whole),
                                  without_palette(whole, PNG_FORMAT_RGB)}) {
        EXPECT_TRUE(passes(pixels, snapshot));
        EXPECT_FALSE(passes(changed, snapshot));
    }
}

TEST_P(OptimisedSnapshot, TellsEachColourOnBlackFromAllThatLookDifferent) {
    for (std::uint8_t then = 0; then < 128; ++then) {
        const Image snapshot = with_unused_colours_dropped(saved({then, 0}));
        for (std::uint8_t now = 0; now < 128; now = static_cast<std::uint8_t>(now + (then < 8 ? 1 : 13)))
            EXPECT_EQ(passes({now, 0}, snapshot), tv_colours(is_pal())[now] == tv_colours(is_pal())[then]);
        EXPECT_TRUE(passes({then, 0}, snapshot)) << int{then};
    }
}

TEST_P(OptimisedSnapshot, PassesInGrey) {
    EXPECT_TRUE(passes({0, 3, 7}, without_palette(saved({0, 3, 7}), PNG_FORMAT_GRAY)));
    EXPECT_FALSE(passes({0, 3, 6}, without_palette(saved({0, 3, 7}), PNG_FORMAT_GRAY)));
}

TEST_P(OptimisedSnapshot, PassesAfterRoundingButNotRepainting) {
    Image snapshot = with_unused_colours_dropped(saved({0, 35, 67}));
    ++snapshot.palette[1].green;
    EXPECT_TRUE(passes({0, 35, 67}, snapshot));
    snapshot.palette[1] = {1, 255, 1};
    EXPECT_FALSE(passes({0, 35, 67}, snapshot));
}

TEST_P(OptimisedSnapshot, TellsEqualGreysApartWhileUntouched) { EXPECT_FALSE(passes({11}, saved({3}))); }

INSTANTIATE_TEST_SUITE_P(TvsAndReleases, OptimisedSnapshot, testing::Combine(testing::Bool(), testing::Bool()));

}  // namespace
}  // namespace woodgrain::tools
