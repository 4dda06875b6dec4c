// What only running can show fails a test at its line of BASIC.
#include <gmock/gmock.h>

#include "tools/session/test_job.h"

namespace woodgrain::tools {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class RunTimeChecks : public testing::TestWithParam<bool> {
protected:
    // `body` starts on line 3, and runs once a frame with n counting from 0. Gives each failure as "line: message".
    static std::vector<std::string> failures(const std::string& body, int frames, const std::string& first = " rem") {
        const std::map<std::string, std::string> files{
            {"g.bas", first + "\nmain drawscreen\n" + body + "\n n = n + 1 : goto main\n data tab\n 5, 6, 7\nend\n"},
            {"t.wgtest", "game g.bas\n" + std::to_string(frames) + " expect scanlines > 0\n"}};
        const auto read = [&](const std::string& path) {
            return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
        };
        const TestReport report =
            run_test_file("t.wgtest", {.read_file = read, .optimises = GetParam()}, Snapshots::compare);
        std::vector<std::string> found;
        for (const auto& [diagnostic, explanation] : report.messages)
            found.push_back(std::to_string(diagnostic.line) + ": " + diagnostic.message);
        EXPECT_EQ(report.verdict, found.empty() ? TestRecord::Verdict::passed : TestRecord::Verdict::failed);
        return found;
    }
};

TEST_P(RunTimeChecks, AnIndexStaysInItsTable) {
    EXPECT_THAT(failures(" a = tab[n]", 3), IsEmpty());
    EXPECT_THAT(failures(" a = tab[n]", 9), ElementsAre("3: frame 4: `tab` has no entry 3"));
    EXPECT_THAT(failures(" a = tab[n + 1]", 9), ElementsAre("3: frame 3: `tab` has no entry 3"));
    EXPECT_THAT(failures(" if n > 0 && n < 4 then a = tab[n - 1]", 9), IsEmpty());
    EXPECT_THAT(failures(" a = tab[n]", 9, " set warning index-past-table off"), IsEmpty());
}

TEST_P(RunTimeChecks, SreadStaysInItsTable) {
    const std::string tune = " sdata tune = x\n 5, 6, 7\nend";
    EXPECT_THAT(failures(" a = sread(tune)", 3, tune), IsEmpty());
    EXPECT_THAT(failures(" a = sread(tune)", 9, tune), ElementsAre("5: frame 4: `sread` has passed the end of `tune`"));
    EXPECT_THAT(failures(" a = sread(tune)", 9, " set warning index-past-table off\n" + tune), IsEmpty());
    EXPECT_THAT(failures(" a = sread(tune)", 9, " set romsize 8k\n" + tune),
                ElementsAre("6: frame 4: `sread` has passed the end of `tune`"));
    // The second table may start just where the first ends.
    EXPECT_THAT(failures(" a = sread(tune)\n if a <> 7 then main\n sdata coda = x\n 8, 7\nend", 9, tune), IsEmpty());
}

TEST_P(RunTimeChecks, AnIndexStaysAmongItsActors) {
    const std::string bats = " actor bat[2] on player0-1";
    EXPECT_THAT(failures(" bat[n].x = 5", 2, bats), IsEmpty());
    for (const char* line : {" bat[n].x = 5", " hide bat[n]", " bat[n].slow = 2"})
        EXPECT_THAT(failures(line, 9, bats), ElementsAre("3: frame 3: `bat` has no actor 2")) << line;
    EXPECT_THAT(failures(" if joy[n].left then a = 1", 9), ElementsAre("3: frame 3: there is no joystick 2"));
}

TEST_P(RunTimeChecks, AnIndexStaysInItsArray) {
    EXPECT_THAT(failures(" hp[n] = 1", 4, " var hp[4]"), IsEmpty());
    EXPECT_THAT(failures(" hp[n] = 1", 5, " var hp[4]"), ElementsAre("3: frame 5: `hp` has no entry 4"));
    EXPECT_THAT(failures(" pace[n] = 3", 2, " var pace[2] as 8.8"), IsEmpty());
    for (const char* line : {" pace[n] = 3", " a = pace[n]", " a = pace[n] * 2"})
        EXPECT_THAT(failures(line, 3, " var pace[2] as 8.8"), ElementsAre("3: frame 3: `pace` has no entry 2")) << line;
    for (const char* line : {" a = gold[n]", " a = gold[n] / 256"})
        EXPECT_THAT(failures(line, 3, " var gold[2] as word"), ElementsAre("3: frame 3: `gold` has no entry 2"))
            << line;
}

TEST_P(RunTimeChecks, AnIndexOnAVariableStaysInRam) {
    EXPECT_THAT(failures(" b = n - 2 : c = z[b]", 6), IsEmpty());
    EXPECT_THAT(failures(" b = n * 64 : c = a[b]", 2),
                ElementsAre("3: frame 2: this index reaches past the RAM, to a register of the TIA"));
}

TEST_P(RunTimeChecks, AnIndexStaysInItsBitArray) {
    EXPECT_THAT(failures(" seen[n] = 1", 11, " var seen[11] as bit"), IsEmpty());
    EXPECT_THAT(failures(" seen[n] = 1", 12, " var seen[11] as bit"),
                ElementsAre("3: frame 12: `seen` has no entry 11"));
    EXPECT_THAT(failures(" if seen[n] then a = 1", 9, " var seen[3] as bit"),
                ElementsAre("3: frame 4: `seen` has no entry 3"));
}

TEST_P(RunTimeChecks, SharedCodeIsBlamedOnTheLineThatRan) {
    EXPECT_THAT(failures(" if n < 3 then b = 1 : a = tab[n] : goto on_we_go\n b = 2 : a = tab[n]\non_we_go", 9),
                ElementsAre("4: frame 4: `tab` has no entry 3"));
}

TEST_P(RunTimeChecks, AnIndexStaysInItsArrayInTheCartridge) {
    for (const std::string board : {" set romsize 8kSC", " set kernel DPC+\n goto main bank2\n bank 2"}) {
        for (const std::string access : {"cells[n] = 1", "a = cells[n]", "cells[n]++"}) {
            const std::string body = " var cells[75]\n if n = 0 then n = 73\n " + access;
            EXPECT_THAT(failures(body, 2, board), IsEmpty()) << board << access;
            EXPECT_THAT(failures(body, 9, board), ElementsAre(testing::EndsWith(" 75"))) << board << access;
        }
    }
}

TEST_P(RunTimeChecks, RecursionStaysInTheStack) {
    const std::string body =
        " aux6 = 0 : a = n : gosub down : goto after\ndown if a = 0 then return\n a = a - 1 : gosub down : b = 1 : "
        "return\nafter";
    EXPECT_THAT(failures(body, 5), IsEmpty());
    EXPECT_THAT(failures(body, 7), ElementsAre("5: frame 6: this takes the stack to 12 bytes, and it has room for 10"));
}

TEST_P(RunTimeChecks, AReturnHasItsGosub) {
    const std::string body = " gosub work : if n < 3 then goto after\nwork a = 1\n return\nafter";
    EXPECT_THAT(failures(body, 3), IsEmpty());
    EXPECT_THAT(failures(body, 9), testing::Contains("5: frame 4: this `return` has no `gosub` to go back to"));
}

TEST_P(RunTimeChecks, ABlockStaysOnThePlayfield) {
    EXPECT_THAT(failures(" pfpixel 0 n on", 12), IsEmpty());
    EXPECT_THAT(failures(" pfpixel 0 n on", 20), ElementsAre("3: frame 13: the playfield has no row 12"));
    EXPECT_THAT(failures(" a = n + 30 : pfhline 29 0 a on", 4),
                ElementsAre("3: frame 3: the playfield has no column 32"));
    EXPECT_THAT(failures(" a = n + 30 : if pfread(a, 0) then b = 1", 4, " set romsize 8k"),
                ElementsAre("3: frame 3: the playfield has no column 32"));
}

TEST_P(RunTimeChecks, AComputedAnimationExists) {
    for (const std::string option : {"", " reverse"}) {
        const std::string cast =
            " sheet art\n X.......\n\n .X......\nend\n animation walk of art\n 0-1\nend\n animation run of art" +
            option + "\n 0-1\nend\n actor me on player0";
        EXPECT_THAT(failures(" play me n : animate", 2, cast), IsEmpty());
        EXPECT_THAT(failures(" play me n restart", 3, cast + " : animate"),
                    ElementsAre("14: frame 3: there is no animation number 2"));
    }
}

TEST_P(RunTimeChecks, ADivisorIsNotZero) {
    EXPECT_THAT(failures(" b = 2 - n\n a = c / b", 9), ElementsAre("4: frame 3: this divides by zero"));
    EXPECT_THAT(failures(" b = 2 - n : a = c / 11\n a = a / b", 9), ElementsAre("4: frame 3: this divides by zero"));
    EXPECT_THAT(failures(" b = 2 - n\n a = c // b", 9), ElementsAre("4: frame 3: this divides by zero"));
}

INSTANTIATE_TEST_SUITE_P(Optimised, RunTimeChecks, testing::Bool());

}  // namespace
}  // namespace woodgrain::tools
