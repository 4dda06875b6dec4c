// Sheets and animations that come from PNG and JSON files.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <zlib.h>

#include <random>

#include "compiler/assets/grid.h"
#include "compiler/features/animation/imports.h"
#include "support/tv_colours.h"
#include "tests/compiler/animation/art_files.h"
#include "tests/kernels/running_program.h"

namespace woodgrain::compiler::animation {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using namespace assets;

std::vector<Picture> cut(const std::string& png, Grid grid = {}, bool is_pal = false) {
    return cut_into_strips(read_grid({.name = "art.png", .bytes = png}, grid), is_pal);
}

// The first error, which must be on the declaration's line.
std::string error_from(const std::string& declaration, const SiblingFiles& files) {
    const Result result = compile_text(" sheet dots\n X.......\n\n XX......\nend\n" + declaration + "\n", files);
    const auto error = std::ranges::find(result.diagnostics, Severity::error, &Diagnostic::severity);
    if (error == result.diagnostics.end()) return "";
    EXPECT_EQ(error->line, 6) << render(*error);
    return error->message;
}

std::string png_error(const std::string& png) {
    return error_from(" sheet art \"art.png\" rows 1 cols 2", {{"art.png", png}});
}
std::string states_error(const std::string& json) {
    return error_from(" animations \"states.json\" of dots", {{"states.json", json}});
}
std::string aseprite_error(const std::string& json) {
    return error_from(" sheet art \"art.json\"", {{"art.json", json}, {"art.png", drawn({"X.", ".X"})}});
}

std::vector<Animation> read_states(const std::string& json) {
    std::vector<Animation> animations;
    for (const State& state : StatesFile({.name = "states.json", .bytes = json}).states(6))
        animations.push_back(animation_of_state(state, {}));
    return animations;
}

std::vector<int> pictures_of(const Animation& animation) {
    std::vector<int> pictures;
    std::ranges::transform(animation.steps, std::back_inserter(pictures), &Step::picture);
    return pictures;
}

Sprite read_export(const std::string& json, const std::string& png) {
    return read_sprite({.name = "art.json", .path = "art/art.json", .bytes = json}, [&](const std::string& path) {
        return path == "art/art.png" ? std::optional(png) : std::nullopt;
    });
}

std::vector<Picture> exported_pictures(const std::string& json, const std::string& png) {
    return cut_into_strips(read_export(json, png).pictures, false);
}

TEST(PngSheet, ReadsEveryColourTypeDepthAndInterlacing) {
    const Bytes rows{0x18, 0x3C, 0x5A, 0x81, 0x00, 0xFF, 0x24, 0x42, 0x01};
    const std::map<int, std::vector<int>> depths{{PNG_COLOR_TYPE_GRAY, {1, 2, 4, 8, 16}},
                                                 {PNG_COLOR_TYPE_PALETTE, {1, 2, 4, 8}},
                                                 {PNG_COLOR_TYPE_RGB, {8, 16}},
                                                 {PNG_COLOR_TYPE_GRAY_ALPHA, {8, 16}},
                                                 {PNG_COLOR_TYPE_RGB_ALPHA, {8, 16}}};
    for (const auto& [type, all_depths] : depths) {
        const bool has_alpha = (type & PNG_COLOR_MASK_ALPHA) != 0;
        const int channels = (type == PNG_COLOR_TYPE_RGB || type == PNG_COLOR_TYPE_RGB_ALPHA ? 3 : 1) + has_alpha;
        for (const int depth : all_depths) {
            const int white = type == PNG_COLOR_TYPE_PALETTE ? 1 : (1 << depth) - 1;
            std::vector<int> samples;
            for (const int row : rows) {
                for (int bit = 7; bit >= 0; --bit) samples.insert(samples.end(), channels, (row >> bit & 1) * white);
            }
            for (int variant = 0; variant < (has_alpha ? 2 : 4); ++variant) {
                SCOPED_TRACE(fmt::format("type {}, depth {}, variant {}", type, depth, variant));
                const Strip strip = cut(encode(8, 9, {type, depth, variant % 2 == 1, variant >= 2}, samples))[0][0];
                EXPECT_EQ(strip.pixels, rows);
                EXPECT_EQ(strip.colours[0], 0x0E);
            }
        }
    }
}

TEST(PngSheet, LightsPixelsFromHalfOpaque) {
    EXPECT_THAT(cut(encode(2, 1, {PNG_COLOR_TYPE_GRAY_ALPHA, 8}, {0, 127, 0, 128}))[0][0].pixels, ElementsAre(0x40));
    EXPECT_THAT(cut(encode(2, 1, {PNG_COLOR_TYPE_GRAY_ALPHA, 16}, {0, 0x7FFF, 0, 0x8000}))[0][0].pixels,
                ElementsAre(0x40));
}

TEST(PngSheet, TakesAColourAsBackgroundOnlyWithoutClearPixels) {
    EXPECT_THAT(cut(drawn({"rkr"}))[0][0].pixels, ElementsAre(0x40));
    EXPECT_THAT(cut(drawn({"rk."}))[0][0].pixels, ElementsAre(0xC0));
    EXPECT_THAT(cut(encode(2, 1, {PNG_COLOR_TYPE_GRAY, 16}, {0x1200, 0x9201}))[0][0].pixels, ElementsAre(0x40));
}

TEST(PngSheet, GoesLeftToRightThenDownAndKeepsBlankRows) {
    const auto pictures = cut(drawn({"X..X", "....", "..XX", "XX.."}), {.rows = 2, .columns = 2, .count = 3});
    ASSERT_EQ(pictures.size(), 3);
    EXPECT_THAT(pictures[1][0].pixels, ElementsAre(0x40, 0));
    EXPECT_THAT(pictures[2][0].pixels, ElementsAre(0, 0xC0));
}

TEST(PngSheet, ColoursEachColumnOfAWideCellByItsCommonestLitPixel) {
    const Picture picture = cut(drawn({"Xkk.....XXk"}))[0];
    ASSERT_EQ(picture.size(), 2);
    EXPECT_THAT(picture[0].colours, ElementsAre(0x00));
    EXPECT_THAT(picture[1].colours, ElementsAre(0x0E));
    EXPECT_THAT(picture[1].pixels, ElementsAre(0xE0));
}

TEST(PngSheet, FindsTheColourOfTheProgramsTv) {
    for (const bool is_pal : {false, true}) {
        const TvColour colour = tv_colours(is_pal)[0x46 / 2];
        const std::string png = encode(2, 1, {}, {0, 0, 0, 0, colour.red, colour.green, colour.blue, 255});
        EXPECT_THAT(cut(png, {}, is_pal)[0][0].colours, ElementsAre(0x46));
    }
}

TEST(PngSheet, RefusesAnImageThatDoesNotDivideIntoTheGrid) {
    EXPECT_THAT(png_error(drawn({"X.X"})), HasSubstr("`art.png` is 3 pixels wide and 1 high, which doesn't divide"));
}

TEST(PngSheet, RefusesCellsTooWideForAnyKernel) {
    EXPECT_THAT(png_error(drawn({"." + std::string(161, 'X')})), HasSubstr("at most 80"));
}

TEST(PngSheet, NamesTheFileAndThePlaceOfDamage) {
    const std::string sound = drawn({"X.", ".X"});
    EXPECT_EQ(png_error(sound), "");
    EXPECT_EQ(png_error("GIF89a"), "`art.png` is not a PNG image");
    EXPECT_EQ(png_error(sound.substr(0, 45)), "`art.png` is damaged at byte 45: the file ends too soon");
    std::string flipped = sound;
    flipped[17] ^= 1;
    EXPECT_THAT(png_error(flipped), HasSubstr("damaged at byte 33: IHDR: CRC error"));
}

TEST(PngSheet, RefusesAHugeImageBeforeUnpackingIt) {
    std::string png = drawn({"X."});
    png.replace(16, 8, std::string("\x7F\0\0\0\x7F\0\0\0", 8));
    const uLong sum = crc32(0, reinterpret_cast<const Bytef*>(&png[12]), 17);
    for (int byte = 0; byte < 4; ++byte) png[29 + byte] = static_cast<char>(sum >> (24 - 8 * byte));
    EXPECT_THAT(png_error(png), HasSubstr("`art.png` is too large"));
}

TEST(AsepriteSheet, PutsTrimmedFramesBackInTheirCells) {
    const auto pictures = exported_pictures(R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "trimmed": true,
        "spriteSourceSize": {"x": 7, "y": 1, "w": 2, "h": 1}, "sourceSize": {"w": 10, "h": 3}}]})",
                                            drawn({"XX"}));
    EXPECT_THAT(pictures[0][0].pixels, ElementsAre(0, 0x01, 0));
    EXPECT_THAT(pictures[0][1].pixels, ElementsAre(0, 0x80, 0));
}

TEST(AsepriteSheet, LeavesOutInnerPadding) {
    const auto pictures = exported_pictures(R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 3},
        "spriteSourceSize": {"x": 0, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 2, "h": 1}}]})",
                                            drawn({"....", "..X.", "...."}));
    EXPECT_THAT(pictures[0][0].pixels, ElementsAre(0x40));
}

TEST(AsepriteSheet, KeepsAHashInTheOrderOfTheFileAndFindsAnImageThatHasMoved) {
    const auto pictures = exported_pictures(
        R"({"frames": {"a 9": {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}}, "a 10": {"frame": {"x": 0, "y": 1, "w": 2, "h": 1}}},
        "meta": {"image": "C:\\sprites\\art.png"}})",
        drawn({"X.", ".X"}));
    EXPECT_THAT(pictures[0][0].pixels, ElementsAre(0x80));
    EXPECT_THAT(pictures[1][0].pixels, ElementsAre(0x40));
}

TEST(AsepriteSheet, TurnsTagsIntoAnimations) {
    const std::string frame = R"({"frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "duration": )";
    const Sprite sprite =
        read_export(R"({"frames": [)" + frame + "25}, " + frame + "1}, " + frame + R"(100}], "meta": {"frameTags": [
        {"name": "Walk left", "from": 0, "to": 2, "direction": "forward"},
        {"name": "2nd", "from": 1, "to": 2, "direction": "pingpong_reverse", "repeat": "3"}]}})",
                    drawn({"X."}));
    EXPECT_EQ(imported_name(sprite.tags[0].name), "Walk_left");
    EXPECT_EQ(imported_name(sprite.tags[1].name), "_2nd");
    const Animation walk = animation_of_tag(sprite.tags[0], 60, {});
    EXPECT_EQ(std::tuple(walk.steps[0].ticks, walk.steps[1].ticks, walk.steps[2].ticks), std::tuple(2, 1, 6));
    EXPECT_EQ(animation_of_tag(sprite.tags[0], 50, {}).steps[2].ticks, 5);
    EXPECT_EQ(walk.passes, for_ever);
    const Animation second = animation_of_tag(sprite.tags[1], 60, {});
    EXPECT_THAT(pictures_of(second), ElementsAre(1, 2));
    EXPECT_EQ(std::tuple(second.passes, second.bounces, second.reverses), std::tuple(3, true, true));
}

TEST(AsepriteSheet, SplitsALongFrameAndTurnsABounceAfterAllOfIt) {
    const Animation doze = animation_of_tag({.frames = {{0, 100}, {1, 100}, {2, 5000}}, .bounces = true}, 60, {});
    EXPECT_THAT(pictures_of(doze), ElementsAre(0, 1, 2, 2, 1));
    EXPECT_EQ(doze.steps[2].ticks + doze.steps[3].ticks, 300);
    EXPECT_EQ(std::tuple(doze.passes, doze.bounces), std::tuple(for_ever, false));
}

TEST(AsepriteSheet, NamesThePlaceOfAMistake) {
    EXPECT_EQ(aseprite_error("[]"), "in art.json:1:1, this must be an object with `frames`");
    EXPECT_THAT(aseprite_error("{\"frames\": [\n {\"frame\": {\"x\": 1, \"y\": 0, \"w\": 2, \"h\": 1}}]}"),
                HasSubstr("art.json:2:12, a frame lies outside `art.png`"));
    EXPECT_THAT(aseprite_error(R"({"frames": [{}], "meta": {"image": "lost.png"}})"),
                HasSubstr("art.json:1:36, there is no image file `lost.png`"));
    EXPECT_THAT(aseprite_error(R"({"frames": [{"frame": {}, "rotated": true}]})"), HasSubstr("rotated"));
}

TEST(StatesFile, TakesDefaultsFromTheDefaultStateWhereverItStands) {
    const auto states =
        read_states(R"([{"name": "all"}, {"name": "tail", "firstFrameIndex": 5, "tickStep": 2, "nextAnimation": "all"},
        {"name": "default", "tickStep": 7, "sfxFrames": [5]}, {"name": "some", "frames": [3, 1], "loop": 4, "yoyo": true, "sfxFrames": [1]}])");
    ASSERT_EQ(states.size(), 3);
    EXPECT_THAT(pictures_of(states[0]), ElementsAre(0, 1, 2, 3, 4, 5));
    EXPECT_EQ(std::tuple(states[0].passes, states[0].steps[0].ticks), std::tuple(for_ever, 7));
    EXPECT_THAT(pictures_of(states[1]), ElementsAre(4, 5));
    EXPECT_EQ(std::tuple(states[1].passes, states[1].steps[0].ticks), std::tuple(1, 2));
    EXPECT_THAT(states[1].steps[0].marks, ElementsAre("sfx"));
    EXPECT_THAT(states[2].steps[0].marks, ElementsAre());
    EXPECT_THAT(states[2].steps[1].marks, ElementsAre("sfx"));
    EXPECT_EQ(std::tuple(states[2].passes, states[2].bounces), std::tuple(4, true));
}

TEST(StatesFile, StartsAStateAfterTheOneThatItNames) {
    const auto states =
        read_states(R"([{"name": "default", "framesCount": 5}, {"name": "a", "firstFrameIndex": 2, "framesCount": 2},
        {"name": "b", "firstFrameIndex": "a"}])");
    EXPECT_THAT(pictures_of(states[1]), ElementsAre(3, 4));
    EXPECT_THAT(states_error(R"([{"name": "go", "firstFrameIndex": "on"}])"),
                HasSubstr("no earlier state is called `on`"));
}

TEST(StatesFile, SkipsFramesAsTheLibraryDoes) {
    const auto shown = [](const std::string& keys) {
        return pictures_of(read_states(R"({"name": "a", )" + keys + "}")[0]);
    };
    EXPECT_THAT(shown(R"("frameStep": 2)"), ElementsAre(0, 2, 4));
    EXPECT_THAT(shown(R"("frameStep": 2, "loop": false)"), ElementsAre(0, 2, 4, 0));
    EXPECT_THAT(shown(R"("frameStep": 2, "reverse": true)"), ElementsAre(5, 3, 1));
    EXPECT_THAT(shown(R"("frameStep": 2, "yoyo": true, "loop": 2)"), ElementsAre(0, 2, 4, 4, 2, 0));
    EXPECT_THAT(shown(R"("loop": 0, "animationStartingFrame": 3)"), ElementsAre(2));
}

TEST(StatesFile, IsReadAsPeopleSaveIt) {
    const std::string plain =
        "// states\r\n[\r\n\t{\"name\": \"a,]\", /* two */ \"frames\": [2.0, 1, /* more */ ], \"loop\": null, "
        "},\r\n]\r\n";
    std::string utf16 = "\xFF\xFE";
    for (const char c : plain) utf16 += {c, '\0'};
    for (const std::string& saved : {plain, "\xEF\xBB\xBF" + plain, utf16}) {
        EXPECT_THAT(pictures_of(read_states(saved).at(0)), ElementsAre(1, 0));
    }
}

TEST(StatesFile, NamesThePlaceOfAMistake) {
    EXPECT_EQ(states_error("[{\"name\": \"go\",\n  \"frames\": [1, 3]}]"),
              "in states.json:2:17, this must be a whole number from 1 to 2");
    EXPECT_EQ(states_error(R"([{"name": "go", "yoyo": 1}])"), "in states.json:1:25, `yoyo` must be true or false");
    EXPECT_EQ(states_error(R"([{"frames": [1]}])"), "in states.json:1:2, `name` is missing");
    EXPECT_EQ(states_error(R"([{"name": "go", "nextAnimation": "on"}])"),
              "in states.json:1:34, there is no animation `on`");
    EXPECT_THAT(states_error(R"([{"name": "go", "doneFrames": [1]}])"), HasSubstr("a mark can't be called `done`"));
}

TEST(StatesFile, RefusesBrokenAndHugeFiles) {
    EXPECT_THAT(states_error(""), HasSubstr("in states.json:1:1, this is not JSON"));
    EXPECT_THAT(states_error("[{\"name\": \"go\"}\n {}]"), HasSubstr("states.json:2:2, this is not JSON"));
    EXPECT_THAT(states_error("[1e999]"), HasSubstr("this is not JSON"));
    EXPECT_THAT(states_error(std::string(100'000, '[')), HasSubstr("`states.json` has values nested over 64 deep"));
    EXPECT_THAT(states_error(std::string(5 << 20, ' ')), HasSubstr("`states.json` is too large"));
}

TEST(AnimationFiles, EitherLoadOrGiveAnErrorWhateverIsDoneToThem) {
    const std::string png = drawn({"X.rb", ".Xkk"});
    const std::string json =
        R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "duration": 50, "sourceSize": {"w": 8, "h": 4}}],
        "meta": {"frameTags": [{"name": "go", "from": 0, "to": 0, "repeat": "2"}]}})";
    std::mt19937 random(4);
    int refused = 0;
    for (int round = 0; round < 1000; ++round) {
        std::array files{png, json};
        std::string& damaged = files[round % 2];
        damaged[random() % damaged.size()] = "019-\"[]{},:\\/*\xFF"[random() % 15];
        try {
            EXPECT_EQ(read_export(files[1], files[0]).pictures.size(), 1);
        } catch (const InputError& error) {
            EXPECT_THAT(error.diagnostic().message, HasSubstr("art."));
            ++refused;
        }
    }
    EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace woodgrain::compiler::animation
