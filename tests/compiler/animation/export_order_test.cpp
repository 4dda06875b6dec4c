// The options of Aseprite's export that change what its entries are.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "compiler/assets/sprite.h"
#include "tests/compiler/animation/art_files.h"

namespace woodgrain::compiler::assets {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string idle_and_walk = R"({"name": "idle", "from": 0, "to": 1}, {"name": "walk 2", "from": 2, "to": 4})";

// Entry N lights pixel N alone. Each tag is given as "name: 0 1+2 -", by the entries that its frames show.
std::vector<std::string> shown_by(const std::vector<std::string>& names, const std::string& tags = idle_and_walk,
                                  const std::string& layers = "") {
    Rows rows;
    std::string frames;
    for (const std::string& name : names) {
        frames += fmt::format(R"("{}": {{"frame": {{"x": 0, "y": {}, "w": 16, "h": 1}}, "duration": 100}},)", name,
                              rows.size());
        rows.push_back(std::string(16, '.').replace(rows.size(), 1, "X"));
    }
    const std::string json =
        fmt::format(R"({{"frames": {{{}}}, "meta": {{"frameTags": [{}], "layers": [{}]}}}})", frames, tags, layers);
    const Sprite sprite = read_sprite({.name = "art.json", .path = "art.json", .bytes = json},
                                      [&](const std::string&) { return drawn(rows); });
    std::vector<std::string> shown;
    for (const Tag& tag : sprite.tags) {
        std::string& text = shown.emplace_back(tag.name + ":");
        for (const Tag::Frame frame : tag.frames) {
            std::vector<int> lit;
            for (int x = 0; x < 16; ++x) {
                if (!sprite.pictures.at(frame.picture).at(x, 0).is_clear()) lit.push_back(x);
            }
            text += lit.empty() ? " -" : fmt::format(" {}", fmt::join(lit, "+"));
        }
    }
    return shown;
}

TEST(AsepriteExport, PutsSplitLayersTogether) {
    const std::string tag = R"({"name": "go", "from": 0, "to": 1})";
    EXPECT_THAT(shown_by({"a (x) 1.aseprite", "a (y (2)) 0.aseprite", "a (y (2)) 1.aseprite"}, tag,
                         R"j({"name": "x"}, {"name": "y (2)"})j"),
                ElementsAre("go: 1 0+2"));
    EXPECT_THAT(shown_by({"x_0", "x_1", "y_0", "y_1"}, tag, R"({"name": "x"}, {"name": "y"})"),
                ElementsAre("go: 0+2 1+3"));
    EXPECT_THAT(shown_by({"a (x) #go 0.ase", "a (x) #go 1.ase", "a (y) #go 0.ase", "a (y) #go 1.ase"}, tag),
                ElementsAre("go: 0+2 1+3"));
}

TEST(AsepriteExport, FindsSplitTagsThatOverlapOrHaveOneFrame) {
    EXPECT_THAT(shown_by({"a #all 0.ase", "a #all 1.ase", "a #hit 2.ase"},
                         R"({"name": "all", "from": 3, "to": 4}, {"name": "hit 2", "from": 4, "to": 4})"),
                ElementsAre("all: 0 1", "hit 2: 2"));
    EXPECT_THAT(shown_by({"a_idle:0", "a_idle:1", "a_walk:0"},
                         R"({"name": "a_idle", "from": 0, "to": 1}, {"name": "a_walk", "from": 0, "to": 0})"),
                ElementsAre("a_idle: 0 1", "a_walk: 2"));
}

TEST(AsepriteExport, KeepsOnlyTheTagThatWasExported) {
    EXPECT_THAT(shown_by({"a #walk 2 0.ase", "a #walk 2 1.ase", "a #walk 2 2.ase"}), ElementsAre("walk 2: 0 1 2"));
    EXPECT_THAT(shown_by({"a 0.ase", "a 1.ase", "a 2.ase"}), ElementsAre("walk 2: 0 1 2"));
    EXPECT_THAT(shown_by({"a 2.ase", "a 3.ase", "a 4.ase"}), ElementsAre("idle: - -", "walk 2: 0 1 2"));
}

TEST(AsepriteExport, ShowsABlankForAFrameThatWasEmpty) {
    EXPECT_THAT(shown_by({"a 1.ase", "a 2.ase", "a 4.ase"}), ElementsAre("idle: - 0", "walk 2: 1 - 2"));
    EXPECT_THAT(shown_by({"a 0.ase", "a 1.ase", "a 2.ase", "a 3.ase"}), ElementsAre("idle: 0 1", "walk 2: 2 3 -"));
    EXPECT_THAT(shown_by({"a #walk 2 0.ase", "a #walk 2 2.ase"}), ElementsAre("walk 2: 0 - 1"));
}

TEST(AsepriteExport, UndoesSortedKeys) {
    EXPECT_THAT(shown_by({"0", "1", "10", "2", "3", "4", "5", "6", "7", "8", "9"}),
                ElementsAre("idle: 0 1", "walk 2: 3 4 5"));
    EXPECT_THAT(shown_by({"fall1", "fall2", "run1"},
                         R"({"name": "run", "from": 0, "to": 0}, {"name": "fall", "from": 1, "to": 2})"),
                ElementsAre("run: 2", "fall: 0 1"));
}

TEST(AsepriteExport, NamesTheOptionThatLostTheFrames) {
    EXPECT_THAT(refusal_of([] { shown_by({"one", "two", "three", "four"}); }), HasSubstr("without Ignore Empty"));
    EXPECT_THAT(refusal_of([] { shown_by({"same", "same"}); }), HasSubstr("a key is there twice"));
    EXPECT_THAT(refusal_of([] {
                    shown_by({"a 0.ase", "a 1.ase", "b 0.ase", "b 1.ase", "b 2.ase"});
                }),
                HasSubstr("several sprites"));
}

}  // namespace
}  // namespace woodgrain::compiler::assets
