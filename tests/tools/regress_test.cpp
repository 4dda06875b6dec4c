#include <gmock/gmock.h>

#include <map>

#include "tests/tools/counter_rom.h"
#include "tools/regress/junit.h"
#include "tools/regress/recording.h"
#include "tools/regress/test_runner.h"

namespace woodgrain::tools {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;

class Wgtest : public testing::Test {
protected:
    // Gives all messages, so "" is a pass. The lines are numbered from 2.
    std::string run(const std::string& lines, Snapshots snapshots = Snapshots::compare) {
        return run_whole("game counter.bin\n" + lines, snapshots);
    }

    std::string run_whole(const std::string& text, Snapshots snapshots = Snapshots::compare) {
        const SourceFile file("dir/t.wgtest", text);
        Diagnostics diagnostics;
        const TestFile test = parse_test(file, diagnostics);
        const GameSymbols symbols = counter_symbols();
        const ProbeResolver resolver(symbols, emu::Tv::ntsc);
        if (!diagnostics.has_errors()) {
            emu::Console ahead(counter_rom(), {.tv = emu::Tv::ntsc});
            schedule = Schedule(test, resolver, ahead);
            script = script_of(test, resolver, diagnostics, schedule);
        }
        if (!diagnostics.has_errors()) {
            emu::Console console(counter_rom(), {.tv = emu::Tv::ntsc});
            const auto read = [&](const std::string& path) {
                return files.contains(path) ? std::optional(files[path]) : std::nullopt;
            };
            outcome = run_test({test, script, symbols, read, snapshots, schedule}, console);
            for (const TestOutcome::Failure& failure : outcome.failures) diagnostics.add(failure.diagnostic);
            for (const auto& [path, content] : outcome.changes) {
                files.erase(path);
                if (content) files[path] = *content;
            }
        }
        std::string messages;
        for (const Diagnostic& diagnostic : diagnostics.all()) messages += render(diagnostic);
        return messages;
    }

    std::map<std::string, std::string> files;
    Schedule schedule;
    InputScript script;
    TestOutcome outcome;
};

TEST_F(Wgtest, ControlsCountFromTheStartOfAFrameAndChecksAtItsEnd) {
    EXPECT_EQ(run("10 joy0right\n20 -\n9 expect steps = 0\n10 expect steps = 1\n30 expect steps = 10\n"), "");
    EXPECT_EQ(outcome.frames_run, 30);
}

TEST_F(Wgtest, AFailureNamesLineFrameAndBothValues) {
    EXPECT_THAT(run("3 expect ticks = $10"),
                HasSubstr("dir/t.wgtest:2:10: error: frame 3: expected ticks = $10, but ticks is 3 ($03)"));
    EXPECT_THAT(run("3 expect ticks < steps"), HasSubstr("but ticks is 3 and steps is 0"));
}

TEST_F(Wgtest, EachRelationHoldsOnlyWhereItShould) {
    const std::pair<std::string, std::string> relations[] = {{"=", ".x."}, {"==", ".x."}, {"<>", "x.x"}, {"!=", "x.x"},
                                                             {"<", "..x"}, {"<=", ".xx"}, {">", "x.."},  {">=", "xx."}};
    for (const auto& [sign, expected] : relations) {
        std::string passes;
        for (const char* value : {"1", "2", "3"}) passes += run("2 expect ticks" + sign + value).empty() ? 'x' : '.';
        EXPECT_EQ(passes, expected) << sign;
    }
}

TEST_F(Wgtest, ReadsEveryKindOfValue) {
    const std::string setting =
        "1 set colour = $1E\n1 set spare = -3\n1 set speed = 1.5\n1 set drift = -0.25\n1 set score = 12345\n";
    for (const char* check : {"$80 = 5",
                              "128 = %101",
                              "0x80 = 5",
                              "ticks[2] = $1E",
                              "ticks{2} = 1",
                              "ticks{1} = 0",
                              "$80{0} = 1",
                              "spare = 253",
                              "spare = -3",
                              "spare < -2",
                              "spare > limit",
                              "speed = 1.5",
                              "speed = 1",
                              "speed > 1.49",
                              "speed[1] = 128",
                              "colour.spare = 30.99",
                              "drift = -0.25",
                              "drift = $FC",
                              "score = 12345",
                              "score[1] = $23",
                              "scanlines = 262",
                              "pixel(80, 100) = $1E",
                              "pixel(0,100) = colour",
                              "COLUBK = colour",
                              "colour = COLUBK",
                              "SWCHA{7} = 1"}) {
        EXPECT_EQ(run(setting + "5 expect " + check), "") << check;
    }
    for (const char* check :
         {"speed = 1.51", "speed = 1.0", "spare > -1", "score = 1", "ticks{0} = 0", "pixel(0,100) = 0"}) {
        EXPECT_THAT(run(setting + "5 expect " + check), HasSubstr("frame 5: expected")) << check;
    }
}

TEST_F(Wgtest, SettingABitKeepsTheOthers) {
    EXPECT_EQ(run("1 set spare = %1001\n2 set spare{0} = 0\n2 set spare{7} = 1\n2 expect spare = %10001000"), "");
}

TEST_F(Wgtest, AlwaysReportsOnlyTheFirstBadFrame) {
    EXPECT_THAT(run("always scanlines = 262\n4 set extra = 5\nframes 9"),
                HasSubstr(":2:8: error: frame 4: expected scanlines = 262, but scanlines is 267"));
    ASSERT_EQ(outcome.failures.size(), 1);
    EXPECT_EQ(outcome.failures[0].long_frame, 4);
    EXPECT_EQ(outcome.frames_run, 9);
}

TEST_F(Wgtest, WithNoFrameNamedRunsTenSeconds) {
    EXPECT_THAT(run("always ticks < 255"), HasSubstr("frame 255"));
    EXPECT_EQ(outcome.frames_run, 600);
}

TEST_F(Wgtest, RangesIncludeBothEnds) {
    EXPECT_EQ(run("3..5 expect ticks >= 3\n3..5 expect ticks <= 5\n3..5 eventually ticks = 3\n3..5 eventually ticks = "
                  "5\n9 -"),
              "");
    EXPECT_THAT(run("3..5 expect ticks < 5"), HasSubstr("frame 5: expected"));
    EXPECT_THAT(run("3..5 eventually ticks = 6\n9 -"), HasSubstr("frames 3 to 5: expected ticks = 6 on one of them"));
}

TEST_F(Wgtest, AndBindsTighterThanOr) {
    EXPECT_EQ(run("2 expect ticks = 2 || ticks = 9 && steps = 9"), "");
    EXPECT_THAT(run("2 expect (ticks = 2 || ticks = 9) && steps = 9"), HasSubstr("&& steps = 9, but steps is 0\n"));
    EXPECT_THAT(run("always ticks < 3 || steps > 0"), HasSubstr("but ticks is 3, and steps is 0\n"));
}

TEST_F(Wgtest, LinesBelowAWaitCountFromItsEnd) {
    EXPECT_EQ(run("wait ticks = 7\n+0 expect ticks = 7\n+1 joy0right\nwait steps = 3\n+1 -\n+2..+4 expect steps = 3"),
              "");
    EXPECT_EQ(outcome.frames_run, 14);
    EXPECT_EQ(run("+3 expect ticks = 3\nwait ticks > 0\n+0 expect ticks = 3\n5 expect ticks = 5"), "");
}

TEST_F(Wgtest, AWaitStartsFromTheLastFrameNamedAboveIt) {
    EXPECT_EQ(run("9 -\n2 -\nwait ticks{0} = 0"), "");
    EXPECT_EQ(outcome.frames_run, 10);
}

TEST_F(Wgtest, AWaitThatFailsEndsTheTest) {
    EXPECT_EQ(run("5 -\nwait ticks = 8 within 3"), "");
    EXPECT_THAT(run("5 -\nwait ticks = 9 within 3\n+0 expect steps = 1\nwait steps = 1"),
                HasSubstr(":3:6: error: frames 5 to 8: waited in vain for ticks = 9; on the last, ticks is 8"));
    EXPECT_EQ(outcome.failures.size(), 1);
    EXPECT_EQ(outcome.frames_run, 8);
    EXPECT_THAT(run("frames 5\nwait ticks = 4\n+2 expect steps = 1"),
                HasSubstr(":2:8: error: the test ends at frame 5"));
}

TEST_F(Wgtest, APaddleStaysTurnedAcrossAWait) {
    EXPECT_EQ(run("1 paddle0=9\nwait ticks = 2\n+1 paddle1=7\n9 joy0up"), "");
    EXPECT_THAT(script.controls_at(9).paddles, ElementsAre(9, 7, std::nullopt, std::nullopt));
}

TEST_F(Wgtest, AControllerNamedBelowAWaitIsPluggedIn) {
    EXPECT_EQ(run("wait ticks = 2\n+1 keypad1=5"), "");
    EXPECT_EQ(script.ports[1], emu::Controller::keypad);
    EXPECT_THAT(run("savekey\nwait ticks = 2\n+1 keypad1=5"), HasSubstr("needs `keypad` in port 1"));
}

TEST_F(Wgtest, SetActsOnEachFrameOfARange) {
    EXPECT_EQ(
        run("3..6 set ticks = 40\n5 set ticks = 9\n3..4 expect ticks = 41\n5 expect ticks = 10\n7 expect ticks = 42"),
        "");
}

TEST_F(Wgtest, APartialSnapshotHoldsOnlyItsPart) {
    EXPECT_EQ(run("2 snapshot s 8,16,4,2", Snapshots::update), "");
    EXPECT_THAT(run("1 set colour = 4\n2 snapshot s 8, 16, 4, 2"),
                HasSubstr("8 pixels differ; the first at x 8 on row 16"));
    EXPECT_EQ(run("2 snapshot s", Snapshots::update), "");
    EXPECT_EQ(run("2 snapshot s 8,16,4,2"), "");
}

TEST(Condition, IsReadFromTypedText) {
    const GameSymbols symbols = counter_symbols();
    const ProbeResolver names(symbols, emu::Tv::ntsc);
    const Condition condition = parse_condition("ticks > 1 && steps = 0", names);
    emu::Console console(counter_rom(), {.tv = emu::Tv::ntsc});
    console.run_frame();
    EXPECT_FALSE(condition.holds(console));
    console.run_frame();
    EXPECT_TRUE(condition.holds(console));
    EXPECT_THROW(parse_condition("", names), InputError);
    EXPECT_THROW(parse_condition(std::string(9999, '('), names), InputError);
}

TEST_F(Wgtest, ACrashEndsTheRun) {
    run("4 set poison = 1\n9 expect ticks = 9");
    EXPECT_TRUE(outcome.crash);
    EXPECT_EQ(outcome.frames_run, 3);
}

TEST_F(Wgtest, ASnapshotIsRecordedComparedAndTidiedUp) {
    EXPECT_THAT(run("2 snapshot start"), HasSubstr("there is no snapshot dir/t.start.png yet; --update"));
    EXPECT_EQ(run("2 snapshot start", Snapshots::update), "");
    EXPECT_THAT(files, ElementsAre(Key("dir/t.start.png")));
    const std::string recorded = files["dir/t.start.png"];

    EXPECT_THAT(run("2 snapshot start\n1 set colour = $44"),
                HasSubstr("frame 2: the picture is not dir/t.start.png: 36480 pixels"));
    EXPECT_THAT(files, ElementsAre(Key("dir/t.start.actual.png"), Key("dir/t.start.diff.png"), Key("dir/t.start.png")));
    EXPECT_EQ(files["dir/t.start.png"], recorded);

    EXPECT_EQ(run("2 snapshot start", Snapshots::update), "");
    EXPECT_EQ(outcome.snapshots_updated, 0);
    EXPECT_THAT(files, ElementsAre(Key("dir/t.start.png")));
}

TEST_F(Wgtest, UpdateMendsADamagedSnapshotButExcusesNoValue) {
    files["dir/t.s.png"] = "not a picture";
    EXPECT_THAT(run("1 snapshot s"), HasSubstr("cannot read this picture"));
    EXPECT_THAT(run("1 snapshot s\n1 expect ticks = 7", Snapshots::update), HasSubstr(":3:10: error"));
    EXPECT_EQ(run("1 snapshot s"), "");
}

TEST_F(Wgtest, ExplainsMistakesAtTheirPlace) {
    const std::pair<const char*, const char*> cases[] = {
        {"1 expect stesp = 1", ":2:10: error: the game has no variable `stesp`"},
        {"1 expect stesp = 1", "did you mean `steps`?"},
        {"1 expcet steps = 1", "did you mean `expect`?"},
        {"alwyas steps = 1", "did you mean `always`?"},
        {"expect steps = 1", "as in `30 expect ...`"},
        {"1 expect steps 1", ":2:16: error: expected one of = <>"},
        {"1 expect steps = 256", "`steps` holds -128 to 255, so it cannot be 256"},
        {"1 expect steps = 1.5", "`steps` is not known to have a fraction"},
        {"1 expect steps = 1 and ticks = 1", "expected the end of the line"},
        {"1 expect 10 = steps", "the variable goes on the left"},
        {"1 expect limit = 1", "`limit` is a constant"},
        {"1 expect HMOVE = 1", "cannot be read"},
        {"1 expect pixel(0, 228) = 0", "rows 0 to 227"},
        {"1 expect scanlines[1] = 0", "only a byte of memory"},
        {"0 expect steps = 0", "frames count from 1"},
        {"9..3 expect steps = 0", "must be from 9"},
        {"3-9 expect steps = 0", "a range is `10..60`"},
        {"3..9 joy0up", "expected `expect` or `eventually`"},
        {"+3..9 expect steps = 0", "both ends of a range need a `+`"},
        {"wait 30", "start the next line with `+30`"},
        {"5 wait steps = 0", "`wait` takes no frame"},
        {"wait steps = 0\n+0 joy0up", "the next frame is `+1`"},
        {"1 expect (steps = 0", "expected `)`"},
        {"1 snapshot s 150,0,11,1", "the part's width must be from 1 to 10"},
        {"1 snapshot s 0,220,1,9", "rows 0 to 227"},
        {"3 eventually steps = 0", "needs a range"},
        {"3 always steps = 0", "`always` takes no frame"},
        {"1 set scanlines = 1", "is not in RAM"},
        {"1 set steps = ticks", "`set` needs a number"},
        {"1 snapshot ../escape", "cannot name a snapshot"},
        {"1 snapshot a\n2 snapshot A", ":3:12: error: line 2 already has a snapshot"},
        {"game other.bas", "line 1 has already given `game`"},
        {"tv secam", "expected `ntsc`, `pal` or `pal60`"},
        {"include \"art", "never closed"},
        {"frames 5\n6 expect steps = 0", ":3:1: error: frame 6 is never reached"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(run(text), HasSubstr(message)) << text;
    EXPECT_THAT(run_whole(""), HasSubstr("does not name its game"));
}

TEST(TestFile, ReadsItsSettings) {
    const SourceFile file(
        "t.wgtest", "GAME my game#2.bas  # note\ninclude \"a # b\"\ntv PAL\ncart F8SC\nseed 18446744073709551615\n");
    Diagnostics diagnostics;
    const TestFile test = parse_test(file, diagnostics);
    ASSERT_FALSE(diagnostics.has_errors());
    EXPECT_EQ(test.game.text(), "my game#2.bas");
    EXPECT_EQ(test.include_folders.at(0).text(), "a # b");
    EXPECT_EQ(test.tv, emu::Tv::pal);
    EXPECT_EQ(test.cartridge.text(), "F8SC");
    EXPECT_EQ(test.seed, ~std::uint64_t{0});
}

TEST_F(Wgtest, ARecordingPassesAsItStandsEvenIfUnsteady) {
    const InputScript script{.controls = {{3, {.joysticks = {emu::Joystick{.right = true}}}}, {99, {}}},
                             .pokes = {{5, {0x83, 2, 2}}, {6, {0x83, 0}}}};
    emu::Console console(counter_rom());
    Recording recording;
    while (console.frame_number() < 8) {
        play_frame(console, script);
        recording.add_frame(console);
    }
    const std::string text = recording.test_text({"a #1.bin"}, script, counter_symbols(), console);
    EXPECT_THAT(text, AllOf(HasSubstr("game \"a #1.bin\"\n"), HasSubstr("frame 5 had 264"),
                            HasSubstr("8 expect steps = 6\n"), HasSubstr("8 snapshot end\n"), Not(HasSubstr("99"))));
    EXPECT_EQ(run_whole(text, Snapshots::update), "");
}

TEST(SymbolFile, GivesNamesAndSkipsTheRest) {
    const GameSymbols symbols = parse_symbol_file(
        "--- Symbol List (sorted by symbol)\r\nlives                    00d4              (R )\r\n"
        "lost 0000 ????\r\n--- End of Symbol List.\r\n");
    ASSERT_THAT(symbols, ElementsAre(Key("lives")));
    EXPECT_EQ(symbols.at("lives").value, 0xD4);
}

TEST(Junit, CountsVerdictsAndKeepsTextAsText) {
    using enum TestRecord::Verdict;
    const TestRecord tests[] = {
        {"a&\"\xFF\xC3\xA9.wgtest", passed}, {"b", failed, 0, "x <> 1", "]]>\x01"}, {"c", broken}};
    EXPECT_THAT(
        junit_report(tests),
        AllOf(HasSubstr(R"(tests="3" failures="1" errors="1")"), HasSubstr("name=\"a&amp;&quot;ÿ\xC3\xA9.wgtest\""),
              HasSubstr(R"(<failure message="x &lt;> 1">]]&gt;?</failure>)"), HasSubstr("<error message")));
}

}  // namespace
}  // namespace woodgrain::tools
