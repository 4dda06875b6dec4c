#include <gmock/gmock.h>
#include <png.h>
#include <xxhash.h>

#include <set>

#include "support/diagnostics.h"
#include "tools/media/frame_hash.h"
#include "tools/media/gif.h"
#include "tools/media/palette.h"
#include "tools/media/phosphor.h"
#include "tools/media/png.h"
#include "tools/media/sound_filter.h"
#include "tools/media/wav.h"
#include "tools/regress/snapshot.h"

namespace woodgrain::tools {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Image row_of(std::vector<std::uint8_t> pixels) {
    const Palette& palette = tv_palette(emu::Tv::ntsc);
    return {static_cast<int>(pixels.size()), 1, std::move(pixels), {palette.begin(), palette.end()}};
}

Image plain_frame(int colour) {
    Image frame = row_of(std::vector<std::uint8_t>(160 * 228, static_cast<std::uint8_t>(colour)));
    frame.width = 160;
    frame.height = 228;
    return frame;
}

PictureDifference difference_of(const Image& frame, const Image& saved) {
    return compare_with_snapshot(frame, saved).value_or(PictureDifference{"none"});
}

std::string as_true_colour_png(const Image& image) {
    std::vector<Rgb> colours(image.pixels.size());
    std::ranges::transform(image.pixels, colours.begin(), [&](std::uint8_t pixel) { return image.palette[pixel]; });
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.width),
                  .height = 1,
                  .format = PNG_FORMAT_RGB};
    std::string bytes(1000, '\0');
    png_alloc_size_t size = bytes.size();
    png_image_write_to_memory(&png, bytes.data(), &size, 0, colours.data(), 0, nullptr);
    return bytes.substr(0, size);
}

// The delay of each picture, found by walking the file's blocks.
std::vector<int> gif_delays(const std::string& gif) {
    const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(gif.at(at)); };
    std::vector<int> delays;
    std::size_t at = 13 + (std::size_t{3} << ((byte(10) & 7) + 1));
    while (byte(at) != ';') {
        if (byte(at) == '!' && byte(at + 1) == 0xF9) delays.push_back(byte(at + 4) + 256 * byte(at + 5));
        at += byte(at) == '!' ? 2 : 11;
        while (byte(at) != 0) at += 1 + byte(at);
        ++at;
    }
    return delays;
}

TEST(Palette, HasTheHuesThatGamesCountOn) {
    const auto strongest = [](emu::Tv tv, int value) {
        const Rgb colour = tv_palette(tv)[value >> 1];
        return colour.red > std::max(colour.green, colour.blue) ? 'r' : colour.green > colour.blue ? 'g' : 'b';
    };
    EXPECT_EQ(strongest(emu::Tv::ntsc, 0x44), 'r');
    EXPECT_EQ(strongest(emu::Tv::ntsc, 0x84), 'b');
    EXPECT_EQ(strongest(emu::Tv::ntsc, 0xC4), 'g');
    EXPECT_EQ(strongest(emu::Tv::pal, 0x64), 'r');
    EXPECT_EQ(strongest(emu::Tv::pal, 0xD4), 'b');
    EXPECT_EQ(strongest(emu::Tv::pal, 0x54), 'g');
    EXPECT_EQ(tv_palette(emu::Tv::ntsc)[0], Rgb{});
    EXPECT_EQ(tv_palette(emu::Tv::pal)[0x16 >> 1], tv_palette(emu::Tv::pal)[0x06 >> 1]);
}

TEST(Palette, NtscColoursAreAllDifferent) {
    EXPECT_EQ(std::set(tv_palette(emu::Tv::ntsc).begin(), tv_palette(emu::Tv::ntsc).end()).size(), 128);
}

TEST(Png, KeepsIndicesAndPalette) {
    const Image image = row_of({0, 127, 5, 5, 64});
    EXPECT_EQ(decode_png(encode_png(image), "a.png"), image);
}

TEST(Png, RefusesATruncatedFile) {
    const std::string whole = encode_png(row_of({1, 2, 3}));
    const std::size_t closing_bytes = 20;  // Checksums and the end chunk hold no pixels.
    for (std::size_t size = 0; size < whole.size() - closing_bytes; size += 7) {
        EXPECT_THROW(decode_png(whole.substr(0, size), "a.png"), InputError) << size;
    }
}

TEST(Snapshot, MarksAndDescribesWhatDiffers) {
    const PictureDifference difference = difference_of(row_of({1, 15, 15}), row_of({1, 2, 3}));
    EXPECT_EQ(difference.description, "2 pixels differ; the first at x 1 on row 0 is $1E, and was $04");
    ASSERT_THAT(difference.picture.pixels, ElementsAre(1, 128, 128));
    EXPECT_EQ(difference.picture.palette[128], (Rgb{255, 0, 0}));
}

TEST(Snapshot, OutlivesAChangeOfPalette) {
    Image saved = row_of({1, 2, 3});
    saved.palette[2] = {9, 9, 9};
    EXPECT_FALSE(compare_with_snapshot(row_of({1, 2, 3}), saved));
}

TEST(Snapshot, StillWorksAfterAnEditorHasMadeItTrueColour) {
    const Image saved = decode_png(as_true_colour_png(row_of({70, 2, 70})), "a.png");
    EXPECT_FALSE(compare_with_snapshot(row_of({70, 2, 70}), saved));
    EXPECT_THAT(difference_of(row_of({70, 2, 71}), saved).description, HasSubstr("is $8E, and was $8C"));
}

TEST(Snapshot, OfAnotherSizeDiffers) {
    EXPECT_THAT(difference_of(row_of({1}), row_of({1, 1})).description, HasSubstr("is 2 x 1"));
}

TEST(TvProportions, AreFourToThreeAndLoseNoEdge) {
    Image frame = plain_frame(0);
    frame.pixels.front() = 1;
    frame.pixels.back() = 2;
    const Image screen = at_tv_proportions(frame, 3);
    EXPECT_EQ(screen.width, 912);
    EXPECT_EQ(screen.height, 684);
    EXPECT_EQ(std::ranges::count(screen.pixels, 1), 6 * 3);
    EXPECT_EQ(std::ranges::count(screen.pixels, 2), 6 * 3);
}

TEST(Phosphor, SteadiesFlickerOfEachPeriod) {
    for (int period = 2; period <= Phosphor::longest_period; ++period) {
        Phosphor phosphor;
        std::set<Rgb> shown;
        for (int frame = 0; frame < 20; ++frame) {
            phosphor.add(row_of({static_cast<std::uint8_t>(frame % period == 0 ? 7 : 0)}));
            const Image picture = phosphor.picture();
            if (frame >= Phosphor::frames_remembered) shown.insert(picture.palette[picture.pixels[0]]);
        }
        ASSERT_EQ(shown.size(), 1) << period;
        EXPECT_GT(shown.begin()->red, 100);
        EXPECT_LT(shown.begin()->red, tv_palette(emu::Tv::ntsc)[7].red);
    }
}

TEST(Phosphor, LeavesMovingThingsSharp) {
    Phosphor phosphor;
    for (const Image& frame : {row_of({7, 7, 0, 0}), row_of({0, 7, 7, 0}), row_of({0, 0, 7, 7})}) phosphor.add(frame);
    EXPECT_EQ(phosphor.picture(), row_of({0, 0, 7, 7}));
}

TEST(Gif, KeepsTrueTimeAndMergesStillFrames) {
    GifWriter writer;
    for (int frame = 0; frame < 60; ++frame) writer.add(plain_frame(40 + std::min(frame, 6)), 1.0 / 60);
    const std::string gif = writer.finish();
    EXPECT_EQ(gif.substr(0, 10), "GIF89a\x60\x02\xC8\x01");  // 608 x 456
    EXPECT_THAT(gif_delays(gif), ElementsAre(3, 4, 3, 90));
    const Rgb first = tv_palette(emu::Tv::ntsc)[40];
    EXPECT_EQ(gif.substr(13, 3), std::string(reinterpret_cast<const char*>(&first), 3));
}

TEST(Wav, IsMonoSixteenBitPcm) {
    using namespace std::literals;
    const std::int16_t samples[] = {0x1234, -2};
    EXPECT_EQ(
        encode_wav(samples, 31400),
        "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\xA8\x7A\0\0\x50\xF5\0\0\2\0\x10\0data\4\0\0\0\x34\x12\xFE\xFF"s);
}

TEST(SoundFilter, TakesOutASteadyLevelAndKeepsATone) {
    SoundFilter filter;
    EXPECT_EQ(filter.apply(std::vector<std::int16_t>(5000, 32767)).back(), 0);
    std::vector<std::int16_t> tone(5000);
    for (std::size_t i = 0; i < tone.size(); ++i) tone[i] = i / 20 % 2 == 0 ? 0 : 20000;
    const std::vector<std::int16_t> heard = filter.apply(tone);
    const auto [low, high] = std::ranges::minmax(std::span(heard).last(40));
    EXPECT_GT(high, 5000);
    EXPECT_NEAR(low, -high, 100);
}

TEST(FrameHash, IsXxh3OfTheFramesEndToEnd) {
    FrameHash hash;
    std::vector<std::uint8_t> all;
    for (const Image& frame : {plain_frame(1), plain_frame(2)}) {
        hash.add(frame.pixels);
        all.insert(all.end(), frame.pixels.begin(), frame.pixels.end());
    }
    EXPECT_EQ(hash.value(), XXH3_64bits(all.data(), all.size()));
}

}  // namespace
}  // namespace woodgrain::tools
