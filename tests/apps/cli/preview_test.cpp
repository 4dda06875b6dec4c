#include "tests/apps/cli/workshop.h"

namespace woodgrain::cli {
namespace {

using PreviewCommand = Workshop;

const std::string declarations_only = R"( sheet hero
 ..XXXX.. $1E

 .X....X.
end
 animation walk of hero speed 4 loop
 0-1 move 1,0
end
 animation fall of hero speed 5 times 2
 part 8,0 plus 1
 0 move 0,3
end
)";

TEST_F(PreviewCommand, FilmsEachAnimationInEveryKernelWithoutAGameLoop) {
    for (const std::string kernel : {"", " set kernel multisprite\n", " set kernel DPC+\n"}) {
        save("hero.bas", kernel + declarations_only);
        EXPECT_EQ(succeed("preview hero.bas"), "walk: 120 frames\nfall: 40 frames\n") << kernel;
        EXPECT_THAT(load("hero.gif"), testing::StartsWith("GIF89a"));
        EXPECT_THAT(files(), testing::ElementsAre("hero.bas", "hero.gif"));
    }
}

TEST_F(PreviewCommand, FilmsAScreenWithEachOfItsPictures) {
    save("hero.bas", declarations_only + " screen title\n image hero c\n text \"HI\", score, d color e\nend\n");
    EXPECT_EQ(succeed("preview hero.bas title"), "title: 16 frames\n");
    EXPECT_THAT(load("hero.gif"), testing::StartsWith("GIF89a"));
}

TEST_F(PreviewCommand, ShowsMoves) {
    save("hero.bas", declarations_only);
    succeed("preview hero.bas fall -o falling.gif");
    edit("hero.bas", "move 0,3", "move 0,0");
    succeed("preview hero.bas fall -o still.gif");
    EXPECT_GT(load("falling.gif").size(), load("still.gif").size());
}

TEST_F(PreviewCommand, RecordsASoundOrATuneAlone) {
    save("hero.bas", declarations_only +
                         " sound zap\n 4, 9, 15 for 30\nend\n instrument pipe tone 4 volume 0\n"
                         " music hush loop\n voice 0 pipe\n C5:2\nend\n");
    EXPECT_EQ(succeed("preview hero.bas zap"), "zap: 30 frames\n");
    EXPECT_EQ(succeed("preview hero.bas hush -o hush.wav"), "hush: 60 frames\n");
    EXPECT_EQ(succeed("preview hero.bas -o all.wav"), "zap: 30 frames\nhush: 60 frames\n");
    constexpr std::size_t header_size = 44;
    const std::string zap = load("hero.wav");
    EXPECT_NEAR(static_cast<double>(zap.size() - header_size), 30 * 262 * 2 * 2, 200);
    EXPECT_NE(zap.find_first_not_of('\0', zap.size() - 200), std::string::npos);
    EXPECT_EQ(load("hush.wav").find_first_not_of('\0', header_size), std::string::npos);
    EXPECT_THAT(fail_with(1, "preview hero.bas zapp -o zap.wav"), testing::HasSubstr("did you mean `zap`"));
    EXPECT_THAT(fail_with(1, "preview hero.bas zap -o zap.gif"), testing::HasSubstr("`.wav`"));
}

TEST_F(PreviewCommand, WritesNothingAfterAMistake) {
    save("hero.bas", declarations_only);
    save("walk.bas", walk_game);
    EXPECT_THAT(fail_with(1, "preview hero.bas wakl"), testing::HasSubstr("did you mean `walk`"));
    EXPECT_THAT(fail_with(1, "preview walk.bas"), testing::HasSubstr("declares no animation"));
    EXPECT_THAT(fail_with(2, "preview hero.bas -o hero.bas"), testing::HasSubstr(".gif"));
    EXPECT_THAT(files(), testing::ElementsAre("hero.bas", "walk.bas"));
}

}  // namespace
}  // namespace woodgrain::cli
