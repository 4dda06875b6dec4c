// Imported and wide pictures in running programs: their names, their order and their place on the screen.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/compiler/animation/art_files.h"
#include "tests/kernels/running_program.h"

namespace woodgrain::compiler::assets {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string four_dots = drawn({"X........X........X........X...."});

SiblingFiles export_with_tags(const std::vector<std::string>& tags) {
    std::string frames;
    std::string listed;
    for (std::size_t frame = 0; frame < tags.size(); ++frame) {
        frames += fmt::format(R"({{"frame": {{"x": {}, "y": 0, "w": 8, "h": 1}}, "duration": 100}},)", 8 * frame);
        listed += fmt::format(R"({{"name": "{0}", "from": {1}, "to": {1}}},)", tags[frame], frame);
    }
    return {{"art.png", four_dots},
            {"art.json", fmt::format(R"({{"frames": [{}], "meta": {{"frameTags": [{}]}}}})", frames, listed)}};
}

std::vector<int> pictures_played(const std::string& start, const SiblingFiles& files, int ticks = 1) {
    RunningProgram program(
        start + "\nmain\n animate\n n = me.picture\n drawscreen\n goto main\n actor me on player0 using w x y z\n",
        files);
    program.console.run_to_first_frame();
    std::vector<int> pictures;
    for (int tick = 0; tick < ticks; ++tick, program.run_frames(1)) pictures.push_back(program.get("n"));
    return pictures;
}

std::string refusal_to_play(const std::string& start, const SiblingFiles& files) {
    const Result result = compile_text(start + "\n animate\n actor me on player0\n", files);
    return result.succeeded ? "" : result.diagnostics.at(0).message;
}

TEST(ImportedNames, AreToldApartByTheirSheet) {
    const SiblingFiles files = export_with_tags({"idle", "run"});
    const std::string sheets = " sheet me \"art.json\"\n sheet foe \"art.json\"\n";
    EXPECT_THAT(pictures_played(sheets + " play me foe.run", files), ElementsAre(1));
    EXPECT_THAT(pictures_played(sheets + " a = me.run : play me a", files), ElementsAre(1));
    EXPECT_THAT(pictures_played(sheets + " animation first of me then foe.run\n 0\nend\n play me first", files, 2),
                ElementsAre(0, 1));
    EXPECT_THAT(refusal_to_play(sheets + " play me idle", files), HasSubstr("write `me.idle` or `foe.idle`"));
}

TEST(ImportedNames, GiveWayToVariablesAndTheKernelsNames) {
    const SiblingFiles files = export_with_tags({"score", "b", "jump"});
    const std::string sheet = " sheet art \"art.json\"\n dim jump = c\n jump = 1 : b = 0\n";
    EXPECT_THAT(pictures_played(sheet + " play me art.jump", files), ElementsAre(2));
    EXPECT_THAT(pictures_played(sheet + " play me (jump)", files), ElementsAre(1));
    EXPECT_THAT(refusal_to_play(sheet + " play me jump", files), HasSubstr("write `art.jump`"));
}

TEST(ImportedNames, AreNumberedIfTheyRepeatOrAreInAnotherScript) {
    const SiblingFiles files = export_with_tags({"Loop", "Loop", "бег", "сон"});
    const std::string sheet = " sheet art \"art.json\"\n";
    EXPECT_THAT(pictures_played(sheet + " play me Loop_2", files), ElementsAre(1));
    EXPECT_THAT(pictures_played(sheet + " play me art.tag4", files), ElementsAre(3));
    EXPECT_THAT(refusal_to_play(sheet + " play me Loop", files), HasSubstr("`art.Loop_1` or `art.Loop_2`"));
}

TEST(ImportedStates, StartLateOnTheFirstPassAlone) {
    const auto played = [](const std::string& keys) {
        return pictures_played(" sheet art \"art.png\" rows 1 cols 4\n animations \"art.json\" of art\n play me spin",
                               {{"art.png", four_dots}, {"art.json", R"({"name": "spin", )" + keys + "}"}}, 6);
    };
    EXPECT_THAT(played(R"("animationStartingFrame": 3)"), ElementsAre(2, 3, 0, 1, 2, 3));
    EXPECT_THAT(played(R"("animationStartingFrame": 3, "loop": false)"), ElementsAre(2, 3, 3, 3, 3, 3));
    EXPECT_THAT(played(R"("animationStartingFrame": 4, "loop": false)"), ElementsAre(3, 0, 1, 2, 3, 3));
    EXPECT_THAT(played(R"("animationStartingFrame": 2, "reverse": true)"), ElementsAre(1, 0, 3, 2, 1, 0));
    EXPECT_THAT(played(R"("animationStartingFrame": 3, "yoyo": true)"), ElementsAre(2, 3, 2, 1, 0, 1));
}

std::vector<std::uint8_t> screen_of(const std::string& start, const SiblingFiles& files) {
    RunningProgram program(start + "\nmain\n COLUP0 = $0E : COLUP1 = $0E\n animate\n drawscreen\n goto main\n", files);
    program.run_frames(8);  // for the multisprite kernel to sort its sprites
    EXPECT_TRUE(program.box_of(0x0E));
    return {program.console.pixels().begin(), program.console.pixels().end()};
}

Rows turned(Rows rows, bool flips_x, bool flips_y) {
    if (flips_y) std::ranges::reverse(rows);
    for (std::string& row : rows) {
        if (flips_x) std::ranges::reverse(row);
    }
    return rows;
}

TEST(ImportedStates, AreFlippedAndScaled) {
    const auto screen = [](const Rows& rows, const std::string& keys) {
        return screen_of(
            " sheet art \"art.png\" rows 1 cols 1 scale 1\n animations \"art.json\" of art\n actor me on player0, "
            "player1\n"
            " player0x = 40 : player0y = 40 : play me go",
            {{"art.png", drawn(rows)}, {"art.json", R"({"name": "go", )" + keys + "}"}});
    };
    const Rows art{"XX.X......X.", "X........XXX"};
    for (const int flip : {1, 2, 3})
        EXPECT_TRUE(screen(art, fmt::format(R"("flip": {})", flip)) == screen(turned(art, flip != 2, flip != 1), ""))
            << flip;
    EXPECT_TRUE(screen({"X.X..X"}, R"("xScale": 2, "yScale": 2)") == screen({"XX..XX....XX", "XX..XX....XX"}, ""));
}

TEST(WidePictures, TurnRoundWhereTheyStand) {
    const std::string dpc_plus = " set kernel DPC+\n goto begin bank2\n bank 2\nbegin\n";
    struct Case {
        std::string start;
        std::size_t width;
    };
    for (const auto& [start, width] :
         std::vector<Case>{{" actor me on player0, player1\n player0x = 40 : player0y = 40\n", 16},
                           {" actor me on player1, player0\n player1x = 40 : player1y = 40\n", 11},
                           {" set kernel multisprite\n actor me on player0, player1\n player0x = 40 : player0y = 40 : "
                            "_COLUP1 = $0E\n",
                            13},
                           {dpc_plus + " actor me on player0, player1\n player0x = 40 : player0y = 40\n", 16},
                           {dpc_plus + " actor me on player1, player0\n player1x = 40 : player1y = 40\n", 9}}) {
        Rows art{"XX.X....X..XXX..", "X....XX...X....X", ".X......XX......"};
        for (std::string& row : art) row.resize(width);
        const std::string text =
            start + " sheet art \"art.png\" rows 1 cols 1\n animation go of art\n 0\nend\n play me go\n";
        for (const std::string flips :
             {" me.flipx = 1", " me.flipx = 1 : me.flipy = 1", " me.flipx = 0 : me.flipy = 1"}) {
            const Rows wanted = turned(art, flips.starts_with(" me.flipx = 1"), flips.ends_with("y = 1"));
            EXPECT_TRUE(screen_of(text + flips, {{"art.png", drawn(art)}}) ==
                        screen_of(text, {{"art.png", drawn(wanted)}}))
                << start << flips;
        }
    }
}

TEST(WidePictures, OfThreeSpritesKeepTheirPlaces) {
    RunningProgram program(
        " set kernel DPC+\n goto begin bank2\n bank 2\nbegin\n sheet art \"art.png\" rows 1 cols 1\n"
        " animation go of art\n 0\nend\n actor me on player1, player2, player3\n player1x = 40 : play me go : me.flipx "
        "= 1\n"
        " animate\n a = player1x : b = player2x : c = player3x\nmain\n drawscreen\n goto main\n",
        {{"art.png", drawn({"X.......XX......XXX....."})}});
    program.run_frames(3);
    EXPECT_EQ(std::tuple(program.get("a"), program.get("b"), program.get("c")), std::tuple(40, 48, 56));
}

}  // namespace
}  // namespace woodgrain::compiler::assets
