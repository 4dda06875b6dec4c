#include "tests/apps/cli/workshop.h"

namespace woodgrain::cli {
namespace {

using SoundInTools = Workshop;

const std::string noisy_game = R"( sound zap
 4, 9, 15 for 3
end
 sound unheard
 4, 9, 15
end
 instrument pipe tone 4 volume 5
 music theme tempo 900
 voice 0 pipe
 C5:2
end
 play theme
main
 if joy0fire then play zap
 drawscreen
 goto main
)";

TEST_F(SoundInTools, TestsReadWhatIsPlaying) {
    save("noisy.bas", noisy_game);
    save("noisy.wgtest",
         "game noisy.bas\nalways unheard.playing = 0\n10 joy0fire\n11 -\n1..7 expect theme.playing = 1\n"
         "9..20 expect theme.playing = 0\n1..9 expect zap.playing = 0\n11..12 expect zap.playing = 1\n"
         "14..20 expect zap.playing = 0\n");
    succeed("test noisy.wgtest");
    edit("noisy.wgtest", "14..20 expect zap.playing = 0", "14..20 expect zap.playing = 1");
    EXPECT_EQ(woodgrain("test noisy.wgtest").status, 1);
}

TEST_F(SoundInTools, TheProfileHasALineForEachPlayer) {
    save("noisy.bas", noisy_game);
    EXPECT_THAT(succeed("profile noisy.bas --frames 5"),
                testing::AllOf(testing::HasSubstr("music.player"), testing::HasSubstr("noisy.bas:1: sound zap")));
}

}  // namespace
}  // namespace woodgrain::cli
