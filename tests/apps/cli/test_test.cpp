#include <fmt/core.h>

#include "tests/apps/cli/workshop.h"

namespace woodgrain::cli {
namespace {

class TestCommand : public Workshop {
protected:
    void SetUp() override {
        Workshop::SetUp();
        save("walk.bas", walk_game);
        save("walk.wgtest", "game walk.bas\nalways scanlines = 262\n10 joy0right\n20 -\n30 expect steps = 10\n");
    }
};

TEST_F(TestCommand, LeavesPicturesOfAFailedSnapshotUntilItPasses) {
    edit("walk.wgtest", "20 -", "20 -\n30 snapshot walked");
    EXPECT_THAT(fail_with(1, "test"), HasSubstr("--update"));
    EXPECT_THAT(succeed("test --update"), HasSubstr("1 snapshot updated"));
    edit("walk.bas", "%10000001", "%10000011");
    EXPECT_THAT(fail_with(1, "test ."), HasSubstr("walk.wgtest:5:13: error: frame 30"));
    EXPECT_THAT(files(), ElementsAre("walk.bas", "walk.walked.actual.png", "walk.walked.diff.png", "walk.walked.png",
                                     "walk.wgtest"));
    edit("walk.bas", "%10000011", "%10000001");
    succeed("test walk.wgtest");
    EXPECT_THAT(files(), ElementsAre("walk.bas", "walk.walked.png", "walk.wgtest"));
}

TEST_F(TestCommand, ExplainsALongFrameByItsLines) {
    edit("walk.bas", " COLUP0", " if steps = 5 then for b = 0 to 59 : WSYNC = 0 : next\n COLUP0");
    EXPECT_THAT(fail_with(1, "test"),
                AllOf(HasSubstr("walk.wgtest:2:8: error: frame 14"), HasSubstr("that the kernel allows"),
                      ContainsRegex("most cycles:\n +4[0-9]{3}  walk.bas:9: if steps = 5")));
}

TEST_F(TestCommand, ExplainsOnlyTheFirstThreeLongFrames) {
    edit("walk.bas", " COLUP0", " for b = 0 to 59 : WSYNC = 0 : next\n COLUP0");
    for (int frame = 1; frame <= 4; ++frame)
        edit("walk.wgtest", "20 -", fmt::format("20 -\n{} expect scanlines < 263", frame));
    const std::string messages = fail_with(1, "test");
    EXPECT_THAT(messages,
                AllOf(HasSubstr("Frame 3 has"), HasSubstr("error: frame 4"), testing::Not(HasSubstr("Frame 4 has"))));
    EXPECT_EQ(messages.find("Frame 1 has"), messages.rfind("Frame 1 has"));
}

TEST_F(TestCommand, TakesARomsNamesFromItsSymbolFile) {
    succeed("build walk.bas -o rom.bin");
    edit("walk.wgtest", "walk.bas", "rom.bin");
    succeed("test");
    save("bare.bin", load("rom.bin"));
    edit("walk.wgtest", "rom.bin", "bare.bin");
    EXPECT_THAT(fail_with(1, "test"), HasSubstr(".sym file"));
}

TEST_F(TestCommand, TellsConstantsFromVariables) {
    edit("walk.bas", "main\n", " const far = 200\n data table\n 7, 8\nend\n b = far : c = table[d]\nmain\n");
    save(
        "walk.wgtest",
        "game walk.bas\n1 expect b = far\n1 expect table[1] = 8\n1 expect SWCHB = $3F\n1 expect player0x = player0y\n");
    succeed("test");
}

TEST_F(TestCommand, ReportsInOrderWhateverTheNumberOfThreads) {
    for (int i = 0; i < 6; ++i) {
        save(fmt::format("more/{}.wgtest", i),
             fmt::format("game ..\\walk.bas\r\n{} expect steps = {}\r\n", 60 - 10 * i, i == 2 ? 1 : 0));
    }
    save(".hidden/no.wgtest", "nonsense");
    const Outcome parallel = woodgrain("test . walk.wgtest -j4");
    EXPECT_EQ(parallel.status, 1);
    EXPECT_THAT(parallel.out, AllOf(HasSubstr("FAIL more/2.wgtest\n"), HasSubstr("6 passed, 1 failed")));
    EXPECT_EQ(woodgrain("test -j1").out, parallel.out);
}

TEST_F(TestCommand, ABrokenTestDoesNotStopTheOthers) {
    save("a&b.wgtest", "game gone.bas\n1 expect a = 0\n");
    save("bad.bas", " goto nowhere\n");
    save("bad.wgtest", "game bad.bas\n1 expect a = 0\n");
    EXPECT_THAT(fail_with(1, "test --junit out/report.xml"),
                AllOf(HasSubstr("a&b.wgtest:1:6: error: there is no file gone.bas"), HasSubstr("bad.bas:1:7: error")));
    EXPECT_THAT(load("out/report.xml"), AllOf(HasSubstr(R"(tests="3" failures="0" errors="2")"), HasSubstr("a&amp;b")));
}

TEST_F(TestCommand, FindingNoTestIsAnError) {
    save("empty/readme", "");
    EXPECT_THAT(fail_with(1, "test empty"), HasSubstr("found no .wgtest files"));
    EXPECT_THAT(fail_with(1, "test walk.wgtest typo"), HasSubstr("typo: error"));
    EXPECT_THAT(fail_with(1, "test walk.bas"), HasSubstr("not a .wgtest file"));
}

TEST_F(TestCommand, CoverageJoinsTestsInDifferentFoldersAndKeepsTheUsersFile) {
    save("g.bas",
         "main drawscreen\n if joy0up then goto up\n if joy0down then goto down\n goto main\nup a = 1 : goto "
         "main\ndown a = 2 : goto main\n");
    save("idle.wgtest", "game g.bas\n2 expect a = 0\n");
    save("more/up.wgtest", "game ../g.bas\n1 joy0up\n2 expect a = 1\n");
    for (int run = 0; run < 2; ++run) {
        EXPECT_THAT(succeed("test --coverage idle.wgtest more"),
                    HasSubstr("g.bas: 5 of 6 lines ran (83%). These did not:\n  g.bas:6: down a = 2"));
    }
    EXPECT_THAT(load("lcov.info"), HasSubstr("DA:6,0\nLF:6\nLH:5\n"));
    save("lcov.info", "TN:\nSF:main.c\n");
    EXPECT_THAT(fail_with(1, "test --coverage idle.wgtest"), HasSubstr("so it is kept"));
}

}  // namespace
}  // namespace woodgrain::cli
