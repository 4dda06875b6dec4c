#include <gmock/gmock.h>

#include <random>

#include "support/text.h"
#include "tests/tools/counter_rom.h"
#include "tools/input/script_text.h"
#include "tools/input/timeline.h"

namespace woodgrain::tools {
namespace {

using testing::HasSubstr;

struct ParsedScript {
    InputScript script;
    std::string messages;
};

ParsedScript read_script(std::string_view bytes) {
    const SourceFile file("play.input", decode_text(bytes));
    Diagnostics diagnostics;
    ParsedScript parsed{parse_input_script(file, diagnostics)};
    for (const Diagnostic& diagnostic : diagnostics.all()) parsed.messages += render(diagnostic);
    return parsed;
}

std::string held_at(std::string_view text, FrameNumber frame) {
    const ParsedScript parsed = read_script(text);
    return parsed.messages + format_controls(parsed.script.controls_at(frame));
}

const emu::Controls pushed_right{.joysticks = {emu::Joystick{.right = true}}};

TEST(InputScript, HoldsControlsUntilTheNextLine) {
    const std::string_view text = "10 joy0right joy0fire  # go\n\n40 -\n";
    EXPECT_EQ(held_at(text, 9), "-");
    EXPECT_EQ(held_at(text, 10), "joy0right joy0fire");
    EXPECT_EQ(held_at(text, 39), "joy0right joy0fire");
    EXPECT_EQ(held_at(text, 40), "-");
}

TEST(InputScript, TakesLinesInAnyOrder) { EXPECT_EQ(held_at("40 -\n10 switchbw\n", 20), "switchbw"); }

TEST(InputScript, TheLastOfALinesControlsOutlastsItsFrame) {
    const std::string_view text = "5 joy0fire paddle0=9 then - THEN joy0up\n8 -\n";
    EXPECT_EQ(held_at(text, 5), "joy0fire paddle0=9");
    EXPECT_EQ(held_at(text, 6), "joy0up paddle0=9");
    EXPECT_EQ(held_at(text, 8), "paddle0=9");
}

TEST(InputScript, APaddleStaysWhereItWasTurned) {
    const std::string_view text = "5 paddle1=200\n9 paddle1fire\n";
    EXPECT_EQ(held_at(text, 4), "-");
    EXPECT_EQ(held_at(text, 9), "joy0left paddle1=200");
}

TEST(InputScript, ReadsFilesAsPeopleSaveThem) {
    std::string utf16 = "\xFF\xFE";
    for (const char c : std::string_view("1 joy0up\r\n")) utf16 += {c, '\0'};
    EXPECT_EQ(held_at(utf16, 1), "joy0up");
    EXPECT_EQ(held_at("\uFEFF1 joy0up\r\n", 1), "joy0up");
    EXPECT_EQ(held_at("# caf\xE9\r1\tJOY0UP\x1A", 1), "joy0up");
    EXPECT_EQ(held_at("  01\u00A0joy0up,", 1), "joy0up");
}

TEST(InputScript, WarnsWhenAFrameIsGivenTwice) {
    const std::string result = held_at("3 joy0up\n3 joy0fire\n", 3);
    EXPECT_THAT(result, HasSubstr("play.input:2:3: warning: this replaces the controls that line 1 gave"));
    EXPECT_THAT(result, testing::EndsWith("\njoy0fire"));
}

TEST(InputScript, ExplainsMistakesAtTheirPlace) {
    const std::pair<const char*, const char*> cases[] = {
        {"1 joy0rihgt", "1:3: error: there is no control `joy0rihgt`"},
        {"1 joy0rihgt", "did you mean `joy0right`?"},
        {"1 switchleftb", "is at B unless"},
        {"joy0up", "1:1: error: expected a frame number, but found `joy0up`"},
        {"7", "1:2: error: expected a control, or `-` for none"},
        {"1 paddle0=256", "1:11: error: a paddle's position must be from 0 to 255"},
        {"1 paddle0", "expected `=` and a position"},
        {"1 joy0up then", "1:14: error: expected a control"},
        {"1 - then - then - then - then - then - then - then - then - then -", "`then` at most 8 times"},
        {"1 - joy0up", "1:5: error: expected the end of the line"},
        {"1x joy0up", "`1x` is not a number"},
        {"99999999999999999999 -", "must be from 0 to 10000000"},
        {"\x01\x02\x03", "play.input: error: this is not a text file"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(read_script(text).messages, HasSubstr(message)) << text;
}

TEST(InputScript, WhatIsWrittenReadsBackTheSame) {
    std::mt19937 random(1);
    const auto coin = [&] { return random() % 2 == 0; };
    for (int round = 0; round < 200; ++round) {
        emu::Controls controls{.switches = {coin(), coin(), coin(), coin(), coin()}};
        for (emu::Joystick& stick : controls.joysticks) stick = {coin(), coin(), coin(), coin(), coin()};
        for (auto& paddle : controls.paddles) {
            if (coin()) paddle = static_cast<std::uint8_t>(random());
        }
        EXPECT_EQ(read_script("1 " + format_controls(controls)).script.controls_at(1), controls);
    }
}

TEST(Timeline, PlayingOnAfterARewindReplacesWhatFollowed) {
    Timeline timeline(emu::Console(counter_rom()), {});
    for (int frame = 0; frame < 70; ++frame) timeline.advance(pushed_right);
    timeline.rewind(25);
    EXPECT_EQ(timeline.frame(), 45);
    for (int frame = 0; frame < 30; ++frame) timeline.advance({});
    EXPECT_EQ(timeline.console().peek(0x80), 75);
    EXPECT_EQ(timeline.console().peek(0x81), 45);
}

TEST(Timeline, WhatWasPlayedGivesTheSameConsoleAgain) {
    std::mt19937 random(2);
    Timeline timeline(emu::Console(counter_rom()), {});
    for (int move = 0; move < 300; ++move) {
        if (random() % 25 == 0) timeline.rewind(static_cast<FrameNumber>(random() % 40));
        timeline.advance(random() % 3 == 0 ? pushed_right : emu::Controls{});
    }
    emu::Console again(counter_rom());
    while (again.frame_number() < timeline.frame()) play_frame(again, timeline.played());
    EXPECT_TRUE(std::ranges::equal(again.ram(), timeline.console().ram()));
    EXPECT_EQ(again.cycles(), timeline.console().cycles());
}

TEST(Timeline, TheOpeningScriptPlaysBeforeThePlayerDoes) {
    Timeline timeline(emu::Console(counter_rom()), read_script("2 joy0right\n5 -").script);
    for (int frame = 0; frame < 7; ++frame) timeline.advance(pushed_right);
    EXPECT_EQ(timeline.console().peek(0x81), 3 + 2);
}

TEST(Timeline, APaddleOfTheOpeningScriptStaysPluggedIn) {
    Timeline timeline(emu::Console(counter_rom()), read_script("1 paddle1=40").script);
    for (int frame = 0; frame < 3; ++frame) timeline.advance(pushed_right);
    EXPECT_EQ(format_controls(timeline.played().controls_at(3)), "joy0right paddle1=40");
}

// The counter's ROM, with `code` at power-on and again before each frame.
emu::Console console_running(const std::vector<std::uint8_t>& code) {
    std::vector<std::uint8_t> rom = counter_rom();
    rom.insert(rom.begin(), code.begin(), code.end());
    rom.resize(4096);
    rom[0xFFD] = 0xF0;
    return emu::Console(rom, {.tv = emu::Tv::ntsc});
}

const emu::Controls firing{.joysticks = {emu::Joystick{.fire = true}}};

TEST(Timeline, APressCountsThoughTheGameDrawsNothingUntilItsRelease) {
    // Sets $85 for as long as the button is down.
    const std::vector<std::uint8_t> wait = {0x24, 0x0C, 0x30, 0x06, 0xA9, 0x01, 0x85, 0x85, 0xD0, 0xF6};
    Timeline timeline(console_running(wait), {});
    timeline.advance({});
    EXPECT_THROW(timeline.advance(firing), emu::EmulationError);
    timeline.advance({});
    timeline.advance({});
    EXPECT_EQ(timeline.frame(), 3);
    EXPECT_EQ(timeline.console().peek(0x85), 1);

    emu::Console again = console_running(wait);
    while (again.frame_number() < 3) play_frame(again, timeline.played());
    EXPECT_EQ(again.cycles(), timeline.console().cycles());
}

TEST(Timeline, AGameMayWaitForAPressBeforeItsFirstFrame) {
    Timeline timeline(console_running({0x24, 0x0C, 0x30, 0xFC}), {});
    for (int tries = 0; tries < 10; ++tries) EXPECT_THROW(timeline.advance({}), emu::EmulationError);
    timeline.advance(firing);
    EXPECT_EQ(timeline.frame(), 1);
    EXPECT_LE(timeline.played().later_controls.size(), InputScript::most_later_controls);
}

TEST(Timeline, ACrashLeavesTheLastGoodFrame) {
    Timeline timeline(emu::Console(counter_rom()), {.pokes = {{3, {0x84, 1}}}});
    timeline.advance({});
    timeline.advance({});
    EXPECT_THROW(timeline.advance({}), emu::EmulationError);
    EXPECT_EQ(timeline.frame(), 2);
    EXPECT_EQ(timeline.console().peek(0x80), 2);
    timeline.rewind(100);
    EXPECT_EQ(timeline.frame(), 1);
}

}  // namespace
}  // namespace woodgrain::tools
