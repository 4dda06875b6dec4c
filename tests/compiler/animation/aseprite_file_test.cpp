// Aseprite's own files, built here field by field from its specification.
#include <gmock/gmock.h>

#include <random>

#include "compiler/assets/grid.h"
#include "compiler/assets/sprite.h"
#include "tests/compiler/animation/art_files.h"
#include "tests/compiler/animation/aseprite_writer.h"

namespace woodgrain::compiler::assets::writer {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string rgba_of(const std::string& row) {
    std::string bytes;
    for (const Pixel pixel : painted({row}).pixels)
        bytes += fields(1, {pixel.red, pixel.green, pixel.blue, pixel.alpha});
    return bytes;
}

std::string row_cel(int layer_number, const std::string& row, CelOptions options = {}) {
    return cel(layer_number, static_cast<int>(row.size()), 1, rgba_of(row), options);
}

std::vector<Pixel> side_by_side(const std::string& bytes) {
    return read_image({.name = "art.aseprite", .bytes = bytes}).pixels;
}
std::vector<Pixel> pixels(const std::string& row) { return painted({row}).pixels; }

TEST(AsepriteFile, StacksVisibleLayersAndClipsThem) {
    EXPECT_EQ(side_by_side(file(
                  {}, {{layer({}), layer({}), layer({.flags = 0}), layer({.flags = 65}), row_cel(0, "rrr", {.x = -1}),
                        row_cel(1, "b.bb", {.x = 1, .is_raw = true}), row_cel(2, "XXXX"), row_cel(3, "XXXX")}})),
              pixels("rb.b"));
}

TEST(AsepriteFile, HidesAllOfAHiddenGroup) {
    EXPECT_EQ(side_by_side(file({}, {{layer({.flags = 0, .type = 1}), layer({.type = 1, .depth = 1}),
                                      layer({.depth = 2}), layer({}), row_cel(2, "XXXX"), row_cel(3, "r")}})),
              pixels("r..."));
}

TEST(AsepriteFile, AppliesOpacityWhereTheHeaderSaysItCounts) {
    const Frames frames{{layer({.type = 1, .opacity = 0}), layer({.depth = 1}), layer({.opacity = 0}), layer({}),
                         row_cel(1, "r"), row_cel(2, ".b"), row_cel(3, "..X", {.opacity = 0})}};
    EXPECT_EQ(side_by_side(file({.flags = 0}, frames)), pixels("rb.."));
    EXPECT_EQ(side_by_side(file({.flags = 1}, frames)), pixels("r..."));
    EXPECT_EQ(side_by_side(file({.flags = 3}, frames)), pixels("...."));
}

TEST(AsepriteFile, BlendsOnlyOverWhatIsThere) {
    EXPECT_EQ(side_by_side(file({}, {{layer({}), layer({.blend = 1}), row_cel(0, "mr"), row_cel(1, "bbb")}})),
              pixels("bkb."));
}

TEST(AsepriteFile, FollowsLinksAndZIndexes) {
    EXPECT_EQ(side_by_side(file({}, {{layer({}), layer({}), row_cel(0, "rr"), row_cel(1, "b")},
                                     {linked_cel(0, 0, {.z_index = 1}), linked_cel(1, 0, {})},
                                     {}})),
              pixels("br..rr......"));
}

TEST(AsepriteFile, ReadsGreysAndEveryKindOfPalette) {
    EXPECT_EQ(side_by_side(file({.bits = 16}, {{layer({}), cel(0, 3, 1, fields(1, {255, 255, 0, 255, 9, 0}))}})),
              pixels("Xk.."));
    const std::string indexes = cel(0, 3, 1, fields(1, {0, 1, 2}));
    const std::string old_palette = chunk(0x0004, fields(2, {1}) + fields(1, {0, 3, 255, 0, 0, 0, 0, 0, 0, 0, 255}));
    const std::string six_bits = chunk(0x0011, fields(2, {1}) + fields(1, {0, 3, 63, 0, 0, 0, 0, 0, 0, 0, 63}));
    const std::string new_palette = chunk(0x2019, fields(4, {3, 2, 2, 0, 0}) + fields(1, {0, 0, 255, 0, 255, 255}));
    const Header indexed{.bits = 8, .clear_index = 1};
    EXPECT_EQ(side_by_side(file(indexed, {{old_palette, layer({}), indexes}, {new_palette, indexes}})),
              pixels("r.b.r.m."));
    EXPECT_EQ(side_by_side(file(indexed, {{six_bits, layer({.flags = 9}), indexes}})), pixels("rkb."));
}

TEST(AsepriteFile, LaysFlippedTiles) {
    const std::string tiles = compressed(rgba_of("....rb.X"));
    const std::string tileset = chunk(0x2023, fields(4, {0, 6, 2}) + fields(2, {2, 2}) + std::string(18, '\0') +
                                                  fields(4, {static_cast<int>(tiles.size())}) + tiles);
    const std::string map = cel_chunk(0, 3, {},
                                      fields(2, {5, 1, 8}) + fields(4, {0x1F, 0x20, 0x40, 0x80}) +
                                          std::string(10, '\0') + compressed(fields(1, {1, 0, 0x21, 0x41, 0x81})));
    EXPECT_EQ(side_by_side(file({.width = 10, .height = 2}, {{tileset, layer({.type = 2}), map}})),
              painted({"rb..br.Xr.", ".X..X.rbbX"}).pixels);
}

std::string tagged_file() {
    const std::string tag =
        fields(2, {1, 2}) + fields(1, {3}) + fields(2, {4}) + std::string(10, '\0') + fields(2, {2}) + "go";
    return file({}, {{layer({.flags = 9}), chunk(0x2018, fields(2, {1, 0, 0, 0, 0}) + tag), row_cel(0, "mXmm")},
                     {linked_cel(0, 0, {})},
                     {row_cel(0, "mmXm")}});
}

TEST(AsepriteFile, HasTagsAndDurationsAndLosesItsBackground) {
    const Sprite sprite = read_sprite({.name = "art.ase", .bytes = tagged_file()}, {});
    EXPECT_EQ(sprite.pictures.at(2).pixels, pixels("..X."));
    const Tag& tag = sprite.tags.at(0);
    EXPECT_EQ(std::tuple(tag.name, tag.reverses, tag.bounces, tag.repeats), std::tuple("go", true, true, 4));
    EXPECT_THAT(tag.frames, ElementsAre(testing::FieldsAre(1, 200), testing::FieldsAre(2, 300)));
    EXPECT_EQ(read_grid({.name = "art.ase", .bytes = tagged_file()}, {1, 3, 3}).at(2).pixels, pixels("..X."));
}

TEST(AsepriteFile, IsRefusedIfDamagedOrHuge) {
    const auto refusal = [](const std::string& bytes) {
        return refusal_of([&] { read_sprite({.name = "art.ase", .bytes = bytes}, {}); });
    };
    EXPECT_EQ(refusal("ASEF...."), "`art.ase` holds colour swatches, not a sprite");
    EXPECT_THAT(refusal(file({.width = 60000, .height = 60000}, {{}})), HasSubstr("is too large"));
    EXPECT_THAT(refusal(file({}, {{layer({}), cel(0, 60000, 60000, "")}})), HasSubstr("is too large"));
    const std::string sound = tagged_file();
    for (std::size_t size = 0; size < sound.size(); ++size)
        EXPECT_THAT(refusal(sound.substr(0, size)), HasSubstr("`art.ase` is "));
    std::mt19937 random(7);
    for (int round = 0; round < 500; ++round) {
        std::string damaged = sound;
        damaged[128 + random() % (damaged.size() - 128)] = static_cast<char>(random());
        EXPECT_THAT(refusal(damaged), testing::AnyOf("", HasSubstr("`art.ase` ")));
    }
}

}  // namespace
}  // namespace woodgrain::compiler::assets::writer
