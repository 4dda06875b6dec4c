// What a test tells of a BASIC program: who wrote a variable, and which lines ran.
#include "tools/session/test_job.h"

#include <gmock/gmock.h>

#include "tools/session/capture.h"
#include "tools/session/covering.h"
#include "tools/session/loader.h"
#include "tools/session/writers.h"

namespace woodgrain::tools {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class TestedProgram : public testing::Test {
protected:
    compiler::Options options() {
        return {.read_file = [this](const std::string& path) {
            return files.contains(path) ? std::optional(files[path]) : std::nullopt;
        }};
    }

    Play load(const std::string& lines) {
        files["t.wgtest"] = "game g.bas\n" + lines;
        return Loader(options()).load_play({.game = "t.wgtest"}).value_or(Play{});
    }

    std::string messages(const std::string& lines) {
        files["t.wgtest"] = "game g.bas\n" + lines;
        return run_test_file("t.wgtest", options(), Snapshots::compare).record().details;
    }

    std::vector<std::string> writes(const std::string& names, FrameNumber frames) {
        const Play play = load("");
        const WriteLog log({names}, play.game, emu::Tv::ntsc, 1);
        std::vector<std::string> lines;
        emu::Console console = play.power_on();
        WriteWatcher watcher = log.watch(console, [&](const std::string& line) { lines.push_back(line); });
        console.observe(&watcher);
        while (console.frame_number() < frames) play.run_frame(console);
        return lines;
    }

    static std::vector<int> missed(const Coverage& coverage, const std::string& file) {
        std::vector<int> numbers;
        for (const auto& [number, line] : coverage.files.at(file)) {
            if (line.runs == 0) numbers.push_back(number);
        }
        return numbers;
    }

    Files files;
};

TEST_F(TestedProgram, AFailedCheckNamesTheLastWriter) {
    files["g.bas"] = " e = 3\nmain drawscreen\n a[n] = 200 : n = n + 1\n if joy0up then g = 0\n goto main\n";
    EXPECT_THAT(messages("frames 6\nalways e = 3"),
                HasSubstr("g.bas:3:2: note: e was last written here, in frame 5: 3 became 200"));
    EXPECT_THAT(messages("2 joy0up then -\n3 expect g = 1"),
                HasSubstr("g.bas:4:2: note: g was last written here, in frame 2: it stayed 0"));
    EXPECT_THAT(messages("1 expect z = 1"), HasSubstr("no line has written z"));
    EXPECT_THAT(messages("2 set z = 4\n3 expect z = 1"), HasSubstr("z was last written by the test, in frame 2"));
}

TEST_F(TestedProgram, AValueOfSeveralBytesChangesOnceForEachLine) {
    files["g.bas"] = " score = 99\nmain drawscreen\n score = score + 1\n goto main\n";
    EXPECT_THAT(writes("score", 1),
                ElementsAre("frame 0: g.bas:1: score 0 -> 99", "frame 1: g.bas:3: score 99 -> 100"));
}

TEST_F(TestedProgram, ARoutinesWriteBelongsToTheLineThatCalledIt) {
    files["g.bas"] = " set romsize 8kSC\nmain drawscreen\n w005 = 7\n pfpixel 0 0 on\n goto main\n";
    EXPECT_THAT(writes("r005,playfield", 2),
                ElementsAre("frame 1: g.bas:3: r005 0 -> 7", "frame 1: g.bas:4: playfield 0 -> 128"));
}

TEST_F(TestedProgram, ALineThatAppliesEarlyIsNotAppliedAgain) {
    files["g.bas"] =
        "main drawscreen\n if switchreset then a = a + 1\nhold\n if switchreset then goto hold\n goto main\n";
    EXPECT_EQ(messages("2 switchreset\n4 -\n9 expect a = 1"), "");
    EXPECT_EQ(messages("2 switchreset\nwait a = 1 within 5\n+1 -\n+3 expect a = 1"), "");
}

TEST_F(TestedProgram, CoverageIsTrueOfMergedAndRemovedLines) {
    files["g.bas"] =
        "main drawscreen\n"
        " if joy0up then goto other\n"
        " b = c : d = e + f\n"
        " i = d\n"  // shared with line 9
        " goto hop\n"
        "other\n"
        " g = h\n"
        " d = e + f\n"
        " i = d\n"
        "hop\n"
        " j = 1\n"  // a dead store
        " j = 2 : gosub part\n"
        " goto main\n"
        " k = 1\n"  // never reached
        " include \"part.bas\"\n";
    files["part.bas"] = "part\n asm\n inc m\nend\n if m < 9 then return\n m = 0\n return\n";
    const Play play = load("frames 3");
    const TestReport report = run_test_file("t.wgtest", options(), Snapshots::compare, true);
    EXPECT_EQ(report.coverage.files.at("g.bas").at(11).runs, 3);
    for (const Coverage& coverage : {report.coverage, cover_play(play, std::nullopt, 3).coverage}) {
        EXPECT_THAT(missed(coverage, "g.bas"), ElementsAre(7, 8, 9, 14));
        EXPECT_THAT(missed(coverage, "part.bas"), ElementsAre(6, 7));
    }
}

TEST_F(TestedProgram, CoverageLeavesOutWhatOnlyDividesBlocks) {
    files["g.bas"] =
        " set romsize 8k\n goto main bank2\n bank 2\nmain\n drawscreen\n if a then\n b = 1\n else\n b = 2\n endif\n"
        " select b\n case 1\n c = 1\n case 2\n d = 2\n endselect\n goto main\n";
    const Play play = load("frames 2");
    for (const Coverage& coverage : {run_test_file("t.wgtest", options(), Snapshots::compare, true).coverage,
                                     cover_play(play, std::nullopt, 2).coverage}) {
        EXPECT_THAT(missed(coverage, "g.bas"), ElementsAre(7, 13));
    }
}

TEST_F(TestedProgram, CoverageFindsTheReturnOfARoutineThatWasPastedIn) {
    files["g.bas"] = "main drawscreen\n gosub part\n c = c + 1\n goto main\npart\n if a then b = 1\n return\n";
    EXPECT_THAT(missed(cover_play(load(""), std::nullopt, 2).coverage, "g.bas"), testing::IsEmpty());
}

TEST_F(TestedProgram, CoverageLeavesOutTheSoundPlayer) {
    files["g.bas"] = " sound zap\n 4, 10, 8 for 3\nend\n play zap\nmain drawscreen\n goto main\n";
    EXPECT_THAT(cover_play(load("frames 2"), std::nullopt, 2).coverage.files.at("g.bas"),
                ElementsAre(testing::Key(4), testing::Key(5), testing::Key(6)));
}

TEST(Coverage, AddsUpAndIsWrittenAsLcov) {
    Coverage coverage;
    coverage.add("g.bas", {{1, {2, "a"}}, {3, {0, " b"}}, {4, {0, "c"}}, {6, {0, "d"}}});
    coverage.add("g.bas", {{1, {1, "a"}}, {6, {5, "d"}}});
    EXPECT_EQ(coverage_report(coverage, 9), "g.bas: 2 of 4 lines ran (50%). These did not:\n  g.bas:3-4: b\n");
    EXPECT_EQ(lcov_report(coverage),
              "TN:woodgrain\nSF:g.bas\nDA:1,3\nDA:3,0\nDA:4,0\nDA:6,5\nLF:4\nLH:2\nend_of_record\n");
}

TEST_F(TestedProgram, AFlagNeedsNoComparison) {
    files["g.bas"] = " var lit as bit\nmain drawscreen\n t = t + 1\n if t = 3 then lit = 1\n goto main\n";
    EXPECT_EQ(messages("2 expect !lit && t{1}\nwait lit within 5\n+0 expect t = 3 && (lit || !t{0})"), "");
    EXPECT_THAT(messages("2 expect lit"), HasSubstr("expected lit, but lit is 0"));
    EXPECT_THAT(messages("3 expect !lit"), HasSubstr("expected !lit, but lit is 1"));
    EXPECT_THAT(messages("2 expect t"), HasSubstr("`t` is a number, so it needs a comparison"));
}

TEST_F(TestedProgram, ARoutineThatIsPutInLineStillWritesForItsCaller) {
    files["g.bas"] =
        " sheet art\n XXXX....\n\n ....XXXX\nend\n animation walk of art speed 2 loop\n 0-1\nend\n"
        " actor hero on player0\n play hero walk\nmain\n animate\n t = t + 1\n drawscreen\n goto main\n";
    EXPECT_THAT(writes("hero.step", 3), ElementsAre(HasSubstr("g.bas:12: hero.step 0 -> 1")));
}

TEST_F(TestedProgram, TheEndOfASoundIsNotBlamedOnADeclaration) {
    files["g.bas"] = " sound zap\n 4, 10, 8 for 3\nend\n play zap\nmain drawscreen\n goto main\n";
    EXPECT_THAT(messages("9 expect zap.playing"), HasSubstr("zap.playing was last written by the sound player"));
}

}  // namespace
}  // namespace woodgrain::tools
