#include "tools/explore/explore.h"

#include <gmock/gmock.h>

#include "tools/session/capture.h"
#include "tools/session/loader.h"
#include "tools/session/test_job.h"

namespace woodgrain::tools {
namespace {

using testing::HasSubstr;

// Its frames have no picture, and so are quick to play.
constexpr const char* quick_frame = "main\n VSYNC = 2 : WSYNC = 0 : VSYNC = 0\n";

// `s` counts the moves of a combination, and any other move starts it again.
const std::string lock = std::string(quick_frame) +
                         " m = 0\n if joy0up then m = 1\n if joy0down then m = 2\n if joy0left then m = m + 4\n"
                         " if joy0right then m = m + 8\n if m = 0 || m = l then goto main\n"
                         " l = m\n if m = code[s] then s = s + 1 else s = 0\n if s < 8 then goto main\n"
                         " s = 0 : opened = 1\n goto main\n data code\n 1, 4, 2, 8, 4, 1, 8, 2\nend\n dim opened = z\n";

class Exploring : public testing::Test {
protected:
    compiler::Options build() {
        return {.read_file =
                    [this](const std::string& path) {
                        return files.contains(path) ? std::optional(files[path]) : std::nullopt;
                    },
                .optimises = false};  // With no `drawscreen`, it would drop the stores that only a test reads.
    }

    Exploration search(const std::string& program, const std::string& lines, ExploreOptions options) {
        files["g.bas"] = program;
        const SourceFile file("t.wgtest", "game g.bas\ntv ntsc\n" + lines);
        Loader loader(build());
        const TestFile test = parse_test(file, loader.diagnostics());
        const Play play = loader.load_test_play(test).value_or(Play{});
        options.always = always_lines(test, play);
        return explore(play, options);
    }

    // What the test that it writes says.
    std::string replay(const Exploration& found) {
        files["found.wgtest"] = test_of_bug(found, {.game = "g.bas"});
        return run_test_file("found.wgtest", build(), Snapshots::compare).record().details;
    }

    Files files;
};

TEST_F(Exploring, OpensALockThatRandomPlayDoesNotAndShrinksTheWay) {
    const Exploration found = search(lock, "always opened = 0", {.frames = 60'000});
    EXPECT_THAT(replay(found), HasSubstr("expected opened = 0, but opened is 1"));
    EXPECT_THAT(files["found.wgtest"], HasSubstr("\n1 joy0up\n2 joy0left\n3 joy0down\n4 joy0right\n5 joy0left\n"));
    EXPECT_FALSE(search(lock, "always opened = 0", {.frames = found.frames_searched, .is_guided = false}).bug);
}

TEST_F(Exploring, TheOrderOfTheTripsDoesNotMatter) {
    const ForEach backwards = [](std::size_t count, const std::function<void(std::size_t)>& task) {
        while (count > 0) task(--count);
    };
    const Exploration one = search(lock, "always s < 5", {.seed = 7});
    const Exploration other = search(lock, "always s < 5", {.seed = 7, .for_each = backwards});
    ASSERT_TRUE(one.bug);
    EXPECT_EQ(test_of_bug(one, {}), test_of_bug(other, {}));
    EXPECT_EQ(one.frames_searched, other.frames_searched);
    EXPECT_EQ(one.values_seen, other.values_seen);
}

TEST_F(Exploring, KeepsToItsBudgetAndSaysWhatItCovered) {
    const Exploration found =
        search(std::string(quick_frame) + " if a = 0 then goto main\n b = 1\n goto main\n", "", {.frames = 777});
    EXPECT_FALSE(found.bug);
    EXPECT_EQ(found.frames_searched, 777);
    EXPECT_THAT(coverage_report(found.coverage, 9), HasSubstr("2 of 4 lines ran (50%). These did not:\n  g.bas:4-5"));
}

TEST_F(Exploring, FindsEachKindOfBug) {
    const std::pair<const char*, const char*> cases[] = {
        {" if joy0up && joy0fire then for i = 0 to 149 : WSYNC = 0 : WSYNC = 0 : next\n", "expected scanlines <= 262"},
        {" if joy0left then n = n + 1 : a = tab[n]\n", "`tab` has no entry 3"},
        {" if !joy1down then goto main\n asm\n .byte 2\nend\n", "the CPU jammed"},
        {" if joy0down then i = 99 : gosub dive\n goto main\ndive\n i = i - 1\n if i then gosub dive\n b = b + 1 : "
         "return\n",
         "stack"},
    };
    for (const auto& [body, message] : cases) {
        const std::string program = std::string(quick_frame) + body + " goto main\n data tab\n 1, 2, 3\nend\n";
        EXPECT_THAT(replay(search(program, "", {.frames = 9000})), HasSubstr(message)) << body;
    }
}

TEST_F(Exploring, ARestartOrAWaitForThePlayerIsNoBug) {
    const std::string waits = "hold\n WSYNC = 0\n if joy0fire then n = 1 : goto hold\n";
    const std::string program = std::string(quick_frame) + waits + " if joy0up then reboot\n goto main\n";
    EXPECT_FALSE(search(program, "", {.frames = 600, .most_scanlines = 9}).bug);
    EXPECT_THAT(replay(search(program, "always n = 0", {.frames = 2000})), HasSubstr("n is 1"));
    EXPECT_THAT(files["found.wgtest"], HasSubstr("joy0fire then -"));
}

TEST_F(Exploring, WorksTheControllersThatArePluggedIn) {
    const std::string program = std::string(quick_frame) + " if !INPT1{7} then a = 1\n goto main\n";
    EXPECT_THAT(test_of_bug(search(program, "port0 genesis\nalways a = 0", {.frames = 3000}), {}),
                HasSubstr("1 joy0fire2\n"));
}

TEST_F(Exploring, StartsFromATestsOwnInput) {
    const std::string program = std::string(quick_frame) + " if a = 9 && joy0left then b = 1\n goto main\n";
    EXPECT_THAT(replay(search(program, "5 set a = 9\nalways b = 0", {.frames = 9000})),
                HasSubstr("frame 6: expected b = 0"));
    EXPECT_THAT(replay(search(program, "2 set b = 1\n9 -\nalways b = 0", {})), HasSubstr("frame 2: expected b = 0"));
}

}  // namespace
}  // namespace woodgrain::tools
