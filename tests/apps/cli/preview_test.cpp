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

TEST_F(PreviewCommand, ShowsMoves) {
    save("hero.bas", declarations_only);
    succeed("preview hero.bas fall -o falling.gif");
    edit("hero.bas", "move 0,3", "move 0,0");
    succeed("preview hero.bas fall -o still.gif");
    EXPECT_GT(load("falling.gif").size(), load("still.gif").size());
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
