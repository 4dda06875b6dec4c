// Breakpoints, faults and tests under the debugger, what it shows there, and which build it takes.
#include <fmt/core.h>

#include "support/disk.h"
#include "tests/tools/debugging.h"

namespace woodgrain::tools {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::Not;
using Stops = Debugging;

constexpr const char* counting_game = "main\n t = t + 1\n drawscreen\n goto main\n";

TEST_F(Stops, HitCountsHoldBothWays) {
    const std::map<std::string, std::string> stops{{"3", "3 4"}, {"> 3", "4 5"}, {"% 4", "4 8"}, {"<= 2", "1 2"}};
    for (const auto& [count, expected] : stops) {
        load(counting_game);
        debugger->set_breakpoints("g.bas", {{.line = 3, .terms = {.hit_count = count}}});
        go(Motion::run);
        const std::string first = value("t");
        debugger->set_breakpoints("g.bas", {{.line = 3, .terms = {.hit_count = count}}});
        go(Motion::run);
        EXPECT_EQ(first + " " + value("t"), expected);
        go(Motion::run_back);
        EXPECT_EQ(value("t"), first);
        go(Motion::run);
        EXPECT_EQ(first + " " + value("t"), expected);
    }
}

TEST_F(Stops, ABadBreakpointIsRefusedAlone) {
    load(counting_game);
    const auto answers = debugger->set_breakpoints("g.bas", {{.line = 2, .terms = {"nothing = 1"}},
                                                             {.line = 2, .terms = {.hit_count = "% 0"}},
                                                             {.line = 2, .terms = {.message = "{t"}},
                                                             {.line = 2, .terms = {.message = "t {t}, bit {t{0}}."}},
                                                             {.line = 3, .terms = {"t = 2"}}});
    EXPECT_THAT(answers[0].refusal.value_or(Diagnostic{}).message, HasSubstr("no variable `nothing`"));
    EXPECT_TRUE(answers[1].refusal && answers[2].refusal);
    EXPECT_EQ(go(Motion::run), Lines({3}));
    EXPECT_THAT(stop.breakpoints, ElementsAre(answers[4].id));
    EXPECT_THAT(debugger->take_log(), ElementsAre("t 0, bit 0.", "t 1, bit 1."));
}

TEST_F(Stops, AnIncludedFileHasBreakpointsAndLocals) {
    load({{"g.bas", " include \"more.bas\"\n var num = 9\nmain t = t + 1\n a = twice(t)\n drawscreen : goto main\n"},
          {"more.bas", " function twice(num)\n var kept[2] = 4\n return num + num\n end\n"}},
         "g.bas");
    debugger->set_breakpoints("more.bas", {{.line = 3, .terms = {"num = 3"}}});
    EXPECT_EQ(go(Motion::run), Lines({3, 4}));
    EXPECT_EQ(debugger->stack()[0].file, "more.bas");
    EXPECT_THAT(inspector().locals(), ElementsAre(Field(&Reading::name, "kept"), Field(&Reading::name, "num")));
    EXPECT_EQ(value("kept"), "{4, 4}");
    EXPECT_EQ(value("num"), "3");
    EXPECT_EQ(go(Motion::step_out), Lines({5}));
    EXPECT_EQ(value("num"), "9");
    EXPECT_THROW(value("twice.num"), InputError);
}

TEST_F(Stops, AWriteIsShownWholeAtItsLine) {
    load(
        " var gold as word = 255, lit as bit, other as bit\nmain\n gold = gold + 1\n score = score + 99\n other = 1\n"
        " player0y = 40\n drawscreen\n lit = 1\n goto main\n");
    run_to(3);
    debugger->set_watches({{.variable = "gold"}, {.variable = "score"}, {.variable = "lit"}, {.variable = "player0y"}});
    std::vector<std::string> writes;
    for (int i = 0; i < 7; ++i) {
        const int line = go(Motion::run).at(0);
        writes.push_back(fmt::format("{}: {}", line, stop.text));
    }
    EXPECT_THAT(writes, ElementsAre("3: gold was 255, and is now 256", "4: score was 0, and is now 99",
                                    "6: player0y was 0, and is now 40", "8: lit was 0, and is now 1",
                                    "3: gold was 256, and is now 257", "4: score was 99, and is now 198",
                                    "6: player0y stayed 40"));
    EXPECT_EQ(go(Motion::step_over), Lines({7}));
    EXPECT_TRUE(debugger->set_watches({{.variable = "scanlines"}})[0].refusal);
}

TEST_F(Stops, AnIndexOutOfRangeStopsBeforeItDoesHarm) {
    load(" var hp[3]\nmain\n hp[t] = 9\n t = t + 1\n drawscreen\n goto main\n");
    EXPECT_EQ(go(Motion::run), Lines({3}));
    EXPECT_EQ(stop.text, "`hp` has no entry 3");
    debugger->stop_at({.broken_limits = false});
    EXPECT_EQ(run_to(5, {"t = 5"}), Lines({5}));
}

TEST_F(Stops, ALongFrameShowsItsCycles) {
    load("main\n t = t + 1\n if t = 5 then for i = 0 to 250 : b = b + i : next\n drawscreen\n goto main\n");
    debugger->stop_at({.long_frames = true});
    EXPECT_EQ(go(Motion::run), Lines({4}));
    EXPECT_THAT(stop.text, HasSubstr("frame 4 has"));
    EXPECT_GT(debugger->history().stack().cycles_used().count, 251 * 20);
    EXPECT_EQ(run_to(5), Lines({5}));
    EXPECT_EQ(debugger->history().stack().cycles_used().count, 0);
    go(Motion::step_over);
    EXPECT_EQ(debugger->history().stack().cycles_used().count, 3);  // a jmp
}

TEST_F(Stops, VariablesAreShownAndSetInTheirOwnTypes) {
    load(R"( const top = 7
 var pace as 8.8 = 1.5, tilt as signed = -3, seen[12] as bit
 sheet dot
 X.......
end
 animation idle of dot
 0
end
 actor me on player0
 play me idle
 seen[10] = 1 : score = 1234 : COLUBK = $84 : me.x = 30
main animate
 drawscreen : goto main
)");
    run_to(13);
    const std::map<std::string, std::string> values{
        {"pace", "1.5"}, {"tilt", "-3"}, {"seen[10]", "1"}, {"score", "1234"},
        {"me.x", "30"},  {"top", "7"},   {"COLUBK", "132"}, {"tilt < 0 && score = 1234", "1"}};
    for (const auto& [expression, expected] : values) EXPECT_EQ(value(expression), expected) << expression;
    EXPECT_EQ(inspector().evaluate("seen").parts.at(10).expression, "seen[10]");
    EXPECT_THAT(inspector().evaluate("me").parts, Contains(Field(&Reading::name, "x")));
    EXPECT_THAT(inspector().globals(), Contains(Field(&Reading::type, "8.8")));
    EXPECT_THAT(inspector().globals(), Not(Contains(Field(&Reading::name, "COLUBK"))));
    EXPECT_THAT(inspector().tia(), Contains(Field(&Reading::value, "132 ($84, %10000100)")));

    for (const auto& [name, number] :
         FilesInMemory{{"pace", "2.25"}, {"tilt", "-100"}, {"seen[9]", "1"}, {"score", "50"}}) {
        set(name, number);
        EXPECT_EQ(value(name), number);
    }
    EXPECT_EQ(value("seen[10]"), "1");
    EXPECT_THROW(set("tilt", "200"), InputError);
    EXPECT_THROW(set("top", "1"), InputError);
}

TEST_F(Stops, TheKernelShowsWhatOnlyTheDebuggerSets) {
    load("main\n COLUP0 = $0E\n drawscreen\n goto main\n");
    const auto is_lit = [&] { return std::ranges::count(debugger->console().pixels(), 7) > 0; };
    run_to(4);
    EXPECT_FALSE(is_lit());
    set("missile0x", "50");
    set("missile0y", "50");
    run_to(4);
    EXPECT_TRUE(is_lit());
}

// The optimiser drops all its stores but the last few.
std::string bulky_game(const std::string& start, int lines) {
    std::string program = start + "\nmain gosub once\n drawscreen : goto main\nonce b = 1\n b = 2\n t = t + 1\n";
    for (int i = 0; i < lines; ++i) program += " c = t : d = t : c = d\n d = rand\n";
    return program + " return\n";
}

TEST_F(Stops, AGameThatFitsOnlyOptimisedGetsALargerCartridge) {
    for (const auto& [start, lines] :
         {std::pair(" rem", 250), std::pair(" set romsize 2k", 120), std::pair(" set tv ntsc : set romsize 2k", 120)}) {
        load(bulky_game(start, lines));
        EXPECT_THAT(notice, HasSubstr("twice the size"));
        EXPECT_EQ(run_to(5), Lines({5, 2}));
        EXPECT_EQ(value("b"), "1");
    }
}

TEST_F(Stops, ABankThatFitsOnlyOptimisedIsStillDebugged) {
    load(bulky_game(" set romsize 8k", 260) + " bank 2\n");
    EXPECT_THAT(notice, HasSubstr("does not fit. This build is partly optimised"));
    EXPECT_EQ(run_to(6, {"t = 2"}), Lines({6, 2}));
}

TEST_F(Stops, ATestThatOnlyASlowerBuildFailsIsDebuggedOptimised) {
    std::string slow = "main\n";
    for (int i = 0; i < 20; ++i) slow += " c = t : d = t : c = d\n";
    load({{"g.bas", slow + " i = i + 1 : if i < 20 then goto main\n i = 0 : drawscreen : goto main\n"},
          {"t.wgtest", "game g.bas\nalways scanlines = 262\nframes 5\n"}},
         "t.wgtest");
    EXPECT_THAT(notice, HasSubstr("this test has another result"));
    go(Motion::run);
    EXPECT_EQ(stop.reason, Stop::Reason::end_of_test);
}

TEST_F(Stops, AMissingSnapshotFailsAtItsFrame) {
    load({{"g.bas", counting_game}, {"t.wgtest", "game g.bas\n3 set t = 50\nwait t = 55\n+2 snapshot end\n"}},
         "t.wgtest");
    EXPECT_EQ(go(Motion::run), Lines({3}));
    EXPECT_THAT(stop.text, HasSubstr("t.wgtest:4"));
    EXPECT_EQ(value("t"), "57");
}

TEST_F(Stops, TheManualsBugIsFound) {
    const std::string folder = WOODGRAIN_SOURCE_DIR "/docs/debugging";
    const std::string page = read_file(folder + ".md");
    const std::string program = read_file(folder + "/cave.bas");
    EXPECT_THAT(page, HasSubstr(program));
    load({{"cave.bas", program}, {"cave.wgtest", read_file(folder + "/cave.wgtest")}}, "cave.wgtest");
    EXPECT_EQ(go(Motion::run), Lines({16}));
    EXPECT_THAT(page, HasSubstr(stop.text.substr(stop.text.find("frame"))));
    debugger->set_watches({{.variable = "lives"}});
    EXPECT_EQ(go(Motion::run_back), Lines({4, 20, 13}));
    EXPECT_THAT(page, HasSubstr(stop.text));
    EXPECT_EQ(value("amount"), "2");
    EXPECT_EQ(go(Motion::step_back), Lines({4, 20, 13}));
    EXPECT_EQ(value("lives"), "1");
    set("lives", "2");
    debugger->set_watches({});
    EXPECT_EQ(repeat(Motion::step_over, 7), Lines({5, 6, 21, 14, 15, 9, 11}));
}

TEST_F(Stops, ATestIsJudgedAgainAfterAVariableIsSet) {
    load({{"g.bas", counting_game}, {"t.wgtest", "game g.bas\n4 expect t = 105\n6 expect t = 7\n"}}, "t.wgtest");
    run_to(2, {"t = 2"});
    set("t", "102");
    go(Motion::run);
    EXPECT_THAT(stop.text, HasSubstr("frame 6: expected t = 7, but t is 107"));
    set("t", "7");
    EXPECT_THAT(debugger->verdict().failed_checks, testing::IsEmpty());
}

TEST_F(Stops, AnEditIsJudgedAtItsOwnMomentInTheFrame) {
    for (const auto& [line, failures] : {std::pair(2, 0U), std::pair(3, 1U)}) {
        load({{"g.bas", counting_game}, {"t.wgtest", "game g.bas\n1 expect t = 52\n"}}, "t.wgtest");
        run_to(line);
        set("t", "50");
        EXPECT_EQ(debugger->verdict().failed_checks.size(), failures) << line;
    }
}

TEST_F(Stops, AWaitThatAnEditMayMoveIsNotJudged) {
    load({{"g.bas", counting_game}, {"t.wgtest", "game g.bas\nalways t < 11\nwait t = 8\n+1 expect t = 9\n"}},
         "t.wgtest");
    run_to(2, {"t = 2"});
    set("t", "4");
    EXPECT_EQ(debugger->verdict().first_line_skipped, 3);
    ASSERT_EQ(debugger->verdict().failed_checks.size(), 1U);
    EXPECT_EQ(debugger->verdict().failed_checks[0].diagnostic.line, 2);
}

TEST_F(Stops, AWatchTakesAVariableIndexAndAFlag) {
    load(" var hp[3] = 5, lit as bit\n i = 2 : hp[i] = 9\nmain drawscreen\n goto main\n");
    run_to(3);
    EXPECT_EQ(value("hp[i]"), "9");
    set("hp[i]", "1");
    EXPECT_EQ(value("hp"), "{5, 5, 1}");
    EXPECT_EQ(value("hp[i] < hp[0]"), "1");
    EXPECT_EQ(value("!lit"), "1");
    set("i", "3");
    EXPECT_THROW(value("hp[i]"), InputError);
}

TEST_F(Stops, TheSoundPlayerIsNoLineOfTheProgram) {
    load(" sound zap\n 4, 10, 8 for 3\nend\n play zap\nmain drawscreen\n goto main\n");
    run_to(5);
    EXPECT_EQ(repeat(Motion::step_into, 2), Lines({6, 5}));
    debugger->set_watches({{.variable = "zap.playing"}});
    EXPECT_EQ(go(Motion::run), Lines({5}));
    EXPECT_EQ(value("zap.playing"), "0");
}

}  // namespace
}  // namespace woodgrain::tools
