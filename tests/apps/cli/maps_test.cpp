#include "tests/apps/cli/workshop.h"

namespace woodgrain::cli {
namespace {

using MapsInTools = Workshop;

const std::string scrolling_game = R"( map cave
 XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
 X..................................X
end
main
 x = x + 1
 playfield cave at x, 0
 drawscreen
 goto main
)";

TEST_F(MapsInTools, TheReportAndTheProfileHaveALine) {
    save("cave.bas", scrolling_game);
    EXPECT_THAT(succeed("build cave.bas --report"), testing::HasSubstr("9    map cave: 36 by 2\n"));
    EXPECT_THAT(succeed("profile cave.bas --frames 5"), testing::HasSubstr("cave.bas:7: playfield cave at x, 0"));
}

TEST_F(MapsInTools, ScrollingLeavesAThirdOfTheFrame) {
    std::string text = " map cave\n";
    for (int row = 0; row < 44; ++row) {
        for (int block = 0; block < 100; ++block) text += (row >> block % 7 & 1) != 0 ? 'X' : '.';
        text += "\n";
    }
    save("cave.bas",
         text + "end\nmain\n x = (x + 1) & 63 : y = (x / 2) & 31\n playfield cave at x, y\n drawscreen\n goto main\n");
    const std::string profile = succeed("profile cave.bas --frames 66");
    const std::string_view before = "the worst leaves ";
    ASSERT_THAT(profile, testing::HasSubstr(std::string(before)));
    EXPECT_GE(std::stoi(profile.substr(profile.find(before) + before.size())), 2706 / 3);
}

TEST_F(MapsInTools, APreviewScrollsOverIt) {
    save("cave.bas", scrolling_game);
    EXPECT_EQ(succeed("preview cave.bas cave"), "cave: 46 frames\n");
    EXPECT_THAT(load("cave.gif"), testing::StartsWith("GIF89a"));
    EXPECT_THAT(fail_with(1, "preview cave.bas caev"), testing::HasSubstr("did you mean `cave`"));
}

}  // namespace
}  // namespace woodgrain::cli
