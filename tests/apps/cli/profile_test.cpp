#include <fmt/core.h>

#include "tests/apps/cli/workshop.h"

namespace woodgrain::cli {
namespace {

class ProfileCommand : public Workshop {
protected:
    // A game that spends 51 cycles for each turn of a loop, on frame 4 only.
    void save_busy_game(const std::string& opening, int turns) const {
        save("busy.bas",
             fmt::format("{}main\n a = a + 1\n if a = 5 then gosub work\n drawscreen\n goto main\n"
                         "work\n asm\n ldy #{}\nouter ldx #9\ninner dex\n bne inner\n dey\n bne outer\nend\n return\n",
                         opening, turns));
    }

    // From the row for the time between drawscreens.
    static int allowed_in(const std::string& report) {
        const std::size_t name = report.find("  between drawscreens");
        return name == std::string::npos ? 0 : std::atoi(report.c_str() + report.rfind(' ', name - 1));
    }
};

TEST_F(ProfileCommand, NamesTheLongFrameItsLabelAndItsLines) {
    save_busy_game("", 200);
    EXPECT_THAT(succeed("profile busy.bas --frames 20"),
                AllOf(HasSubstr("1 frame ran long: 4\n"), ContainsRegex("share  label\n[^\n]* 4 +[0-9.]+%  work\n"),
                      ContainsRegex("most cycles:\n +[0-9]+  busy.bas:(7|10|11): ")));
    EXPECT_THAT(succeed("profile busy.bas --frames 20 --from 5"), HasSubstr("Every frame has 262 scanlines."));
}

// What it says is allowed must be true: a little less keeps the frame steady, and a little more does not.
TEST_F(ProfileCommand, MeasuresWhatEachKernelAllows) {
    constexpr int cycles_per_turn = 51;
    for (const char* opening :
         {"", " set romsize 8k\n", " const noscore = 1\n", " set kernel multisprite\n player0y = 50\n",
          " set kernel DPC+\n goto main bank2\n bank 2\n"}) {
        save_busy_game(opening, 1);
        const int allowed = allowed_in(succeed("profile busy.bas --frames 9"));
        ASSERT_GT(allowed, 2000) << opening;
        save_busy_game(opening, (allowed - 150) / cycles_per_turn);
        EXPECT_THAT(succeed("profile busy.bas --frames 9"), HasSubstr("Every frame has 262")) << opening;
        save_busy_game(opening, (allowed + 150) / cycles_per_turn);
        EXPECT_THAT(succeed("profile busy.bas --frames 9"), HasSubstr("1 frame ran long: 4")) << opening;
    }
}

TEST_F(ProfileCommand, KeepsVblankTimeApart) {
    save("v.bas",
         "main\n drawscreen\n goto main\n vblank\n a = a + 1\n if a = 3 then for b = 0 to 49 : WSYNC = 0 : next\n "
         "return\n");
    EXPECT_THAT(succeed("profile v.bas --frames 9"),
                AllOf(HasSubstr("between drawscreens: the worst leaves"),
                      ContainsRegex("in vblank: the worst is [0-9]+ over"), HasSubstr("1 frame ran long: 3\n")));
}

TEST_F(ProfileCommand, LeavesOutFramesThatTheProgramDrawsItself) {
    save("title.bas",
         " for a = 1 to 3\n VSYNC = 2 : WSYNC = 0 : WSYNC = 0 : WSYNC = 0 : VSYNC = 0\n"
         " for b = 1 to 200 : WSYNC = 0 : next\n next\nmain\n drawscreen\n goto main\n");
    for (const char* options : {"", " --from 3"}) {
        EXPECT_THAT(succeed(std::string("profile title.bas --frames 9") + options),
                    AllOf(HasSubstr("over the 6 that `drawscreen` drew"), HasSubstr("the worst leaves")));
    }
}

TEST_F(ProfileCommand, NeedsSource) {
    save("walk.bas", walk_game);
    succeed("build walk.bas");
    EXPECT_THAT(fail_with(1, "profile walk.bin"), HasSubstr("give its .bas file"));
}

}  // namespace
}  // namespace woodgrain::cli
