// Stepping and running, both ways, and the call stack.
#include <fmt/core.h>

#include <random>

#include "tests/tools/debugging.h"

namespace woodgrain::tools {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Motions = Debugging;
using enum Motion;

constexpr const char* nested_calls = R"(main
 t = t + 1
 gosub outer : b = t
 drawscreen
 goto main
outer
 gosub inner
 return
inner
 c = c + 2
 return
)";

TEST_F(Motions, StepsGoIntoOverAndOut) {
    load(nested_calls);
    EXPECT_EQ(repeat(step_over, 6), Lines({2, 3, 4, 5, 2, 3}));
    EXPECT_EQ(go(step_into), Lines({7, 3}));
    EXPECT_EQ(go(step_into), Lines({10, 7, 3}));
    EXPECT_EQ(debugger->stack()[0].name, "inner");
    EXPECT_EQ(debugger->stack()[1].name, "outer");
    EXPECT_EQ(go(step_out), Lines({8, 3}));
    EXPECT_EQ(go(step_over), Lines({3}));
    EXPECT_EQ(value("b"), "1");
    EXPECT_EQ(go(step_over), Lines({4}));
    EXPECT_EQ(value("b"), "2");
}

TEST_F(Motions, AStepBackUndoesAStepOver) {
    load(nested_calls);
    EXPECT_EQ(run_to(11, {"t = 2"}), Lines({11, 7, 3}));
    EXPECT_EQ(repeat(step_back, 8), Lines({10, 7, 3, 2, 5, 4, 3, 2}));
    EXPECT_EQ(value("c"), "0");
    EXPECT_EQ(go(step_back), Lines({2}));
    EXPECT_EQ(stop.reason, Stop::Reason::entry);
}

TEST_F(Motions, AnyWalkComesBackThroughTheSameStates) {
    load(nested_calls);
    const auto state = [&] {
        const emu::Console& console = debugger->console();
        return std::tuple(console.cycles().count, std::vector(console.ram().begin(), console.ram().end()));
    };
    run_to(2, {"t = 58"});
    std::vector states{state()};
    std::mt19937 dice(5);
    for (std::size_t step = 0, place = 0; step < 150; ++step) {
        const bool goes_back = place > 0 && dice() % 5 < 2;
        go(goes_back ? step_back : step_over);
        goes_back ? --place : ++place;
        if (place == states.size()) states.push_back(state());
        ASSERT_EQ(state(), states[place]);
    }
}

TEST_F(Motions, TheStackCrossesBanks) {
    for (const char* size : {"16k", "64k"}) {
        load(fmt::format(
            " set romsize {}\nmain gosub far bank2\n drawscreen\n goto main\n bank 2\nfar gosub farther bank3\n"
            " return\n bank 3\nfarther drawscreen\n a = a + 1\n return\n",
            size));
        EXPECT_EQ(run_to(10, {"a = 3"}), Lines({10, 6, 2})) << size;
        EXPECT_EQ(go(step_out), Lines({7, 2})) << size;
        EXPECT_EQ(go(step_out), Lines({3})) << size;
    }
}

TEST_F(Motions, TheStackOutgrowsTheConsoles) {
    std::string program = "main gosub s1\n drawscreen : goto main\n";
    for (int i = 1; i < 12; ++i) program += fmt::format("s{} gosub s{}\n a = a + 1 : return\n", i, i + 1);
    load(" dim last = z\n" + program + "s12 drawscreen\n return\n");
    EXPECT_EQ(run_to(27, {"a = 11"}).size(), 13);
    for (std::size_t depth = 12; depth > 0; --depth) EXPECT_EQ(go(step_out).size(), depth);
}

TEST_F(Motions, PopAndOnGosubKeepTheStackTrue) {
    load(
        "main\n on a gosub one two\n drawscreen : goto main\none a = 1\n return\ntwo a = 0\n if a = 0 then pop : goto "
        "main\n return\n");
    EXPECT_EQ(run_to(4), Lines({4, 2}));
    EXPECT_EQ(run_to(7), Lines({7, 2}));
    EXPECT_EQ(go(step_into), Lines({7}));
    EXPECT_EQ(go(step_into), Lines({2}));
}

TEST_F(Motions, AVblankBlockIsCalledByDrawscreen) {
    load("main\n drawscreen\n b = a\n goto main\n vblank\n a = a + 1\n return\n");
    EXPECT_EQ(run_to(6, {"a = 2"}), Lines({6, 2}));
    EXPECT_EQ(debugger->stack()[0].name, "vblank");
    EXPECT_EQ(repeat(step_over, 5), Lines({7, 3, 4, 2, 3}));
}

TEST_F(Motions, HeadingsAndTheEndsOfArmsAreNotStoppedAt) {
    load(R"( sub clear()
   var n
   b = n
 endsub
main
 if a = 0 then
   a = 1
 elseif a = 1 then
   a = 2
 else
   call clear()
 endif
 drawscreen
 goto main
)");
    EXPECT_EQ(repeat(step_into, 13), Lines({6, 7, 13, 14, 6, 8, 9, 13, 14, 6, 8, 11, 2}));
    const auto answers = debugger->set_breakpoints("g.bas", {{.line = 1}, {.line = 5}, {.line = 10}, {.line = 15}});
    EXPECT_THAT((Lines{answers[0].line, answers[1].line, answers[2].line}), ElementsAre(2, 6, 11));
    EXPECT_TRUE(answers[3].refusal);
}

TEST_F(Motions, AssemblyGoesByInstruction) {
    load("main\n asm\n ldx #2\nagain dex\n bne again\n repeat 2\n inc a\n repend\nend\n drawscreen\n goto main\n");
    EXPECT_EQ(repeat(step_into, 7), Lines({3, 4, 5, 4, 5, 7, 7}));
    EXPECT_EQ(value("a"), "1");
    EXPECT_EQ(repeat(step_back, 2), Lines({7, 5}));
}

TEST_F(Motions, APauseStopsAtALine) {
    load(nested_calls);
    debugger->start(run);
    for (int frame = 0; frame < 3; ++frame) EXPECT_FALSE(debugger->advance({}));
    debugger->pause();
    EXPECT_EQ(debugger->advance({}).value_or(Stop{}).reason, Stop::Reason::pause);
    EXPECT_EQ(go(step_back), Lines({4}));
    EXPECT_EQ(value("t"), "3");
}

TEST_F(Motions, ThePastKeepsItsControlsUntilAVariableIsSet) {
    load("main\n t = t + 1\n if joy0right then a = a + 1\n drawscreen\n goto main\n");
    debugger->set_breakpoints("g.bas", {{.line = 4, .terms = {"t = 2 || t = 70"}}});
    const emu::Controls right{.joysticks = {{{.right = true}}}};
    go(run, right);
    go(run, right);
    EXPECT_EQ(value("a"), "69");
    go(run_back);
    go(run);
    EXPECT_EQ(value("a"), "69");

    go(run_back);
    set("a", "100");
    go(run);
    EXPECT_EQ(value("a"), "100");
    go(run_back);
    EXPECT_EQ(value("a"), "100");
    go(step_back);
    EXPECT_EQ(value("a"), "0");
}

TEST_F(Motions, AGameMayWaitForAReleaseWithoutDrawing) {
    load("main\n drawscreen\nhold if switchreset then a = 1 : goto hold\n if a then b = 1\n goto main\n");
    debugger->set_breakpoints("g.bas", {{.line = 5, .terms = {"b = 1"}}});
    debugger->start(run);
    for (int frame = 0; frame < 3; ++frame) EXPECT_FALSE(debugger->advance({.switches = {.reset = true}}));
    EXPECT_TRUE(debugger->is_waiting_for_controls());
    EXPECT_EQ(debugger->advance({}).value_or(Stop{}).reason, Stop::Reason::breakpoint);
}

TEST_F(Motions, ACrashCanBeSteppedBackFrom) {
    load("main\n drawscreen\n a = 7\n asm\n .byte 2\nend\n goto main\n");
    EXPECT_EQ(go(run), Lines({5}));
    EXPECT_THAT(stop.text, HasSubstr("jammed"));
    EXPECT_EQ(go(run), Lines({5}));
    EXPECT_EQ(stop.reason, Stop::Reason::crash);
    EXPECT_EQ(repeat(step_back, 2), Lines({5, 3}));
    EXPECT_EQ(value("a"), "0");
}

// Its frames are a few cycles long, so that many can be played.
TEST_F(Motions, ALongPlayKeepsABoundedNumberOfStates) {
    load(" var ticks as word\nmain\n ticks = ticks + 1\n VSYNC = 2 : VSYNC = 0\n goto main\n");
    const auto finish = [&](Motion motion) {
        for (debugger->start(motion); debugger->is_moving();) debugger->advance({});
    };
    debugger->set_breakpoints("g.bas", {{.line = 4, .terms = {"ticks = 44000 || ticks = 45000"}}});
    finish(run);
    finish(run);
    EXPECT_EQ(debugger->history().state_count(), History::most_states);
    debugger->set_breakpoints("g.bas", {{.line = 4, .terms = {"ticks = 77"}}});
    finish(run_back);
    EXPECT_EQ(value("ticks"), "77");
    EXPECT_EQ(debugger->history().state_count(), History::most_states);
}

}  // namespace
}  // namespace woodgrain::tools
