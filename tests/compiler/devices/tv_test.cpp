#include "support/colour_matching.h"
#include "tests/compiler/devices/plugged.h"

namespace woodgrain {
namespace {

// Every pixel of the converted build is the nearest to the original's, frame after frame.
void expect_converted(const std::string& text, const std::string& tv = "pal60") {
    SCOPED_TRACE(text);
    const bool to_pal = tv != "ntsc";
    RunningProgram original = converted(text, to_pal ? "ntsc" : "pal60");
    RunningProgram other = converted(text, tv);
    std::vector<int> nearest;
    for (const TvColour colour : tv_colours(!to_pal)) nearest.push_back(nearest_tv_colour(colour, to_pal) / 2);
    // The multisprite kernel takes a few frames to bring a sprite to the front of its list.
    for (RunningProgram* program : {&original, &other}) program->run_frames(3);
    for (int frame = 0; frame < 3; ++frame) {
        for (RunningProgram* program : {&original, &other}) program->run_frames(1);
        EXPECT_EQ(other.console.scanlines(), 262);
        EXPECT_FALSE(std::ranges::equal(original.console.pixels(), other.console.pixels()));
        EXPECT_TRUE(std::ranges::equal(original.console.pixels(), other.console.pixels(),
                                       [&](std::uint8_t was, std::uint8_t is) { return nearest[was] == is; }));
    }
}

const std::string two_rows = " %11111111\n %11111111\nend\n";

TEST(Tv, Pal60HasColoursAsWritten) {
    const std::string text = in_main_loop(" COLUBK = $84 + a");
    EXPECT_EQ(compile_text(" set tv pal60" + text).rom, compile_text(" set tv ntsc" + text).rom);
    EXPECT_THAT(messages_of(" set tv pal60" + text), testing::IsEmpty());
}

TEST(Tv, ConvertsWrittenAndComputedColoursEitherWay) {
    const std::string text = " player0:\n" + two_rows + " player0x = 50 : player0y = 50 : scorecolor = $1C" +
                             in_main_loop(" a = a + $12 : COLUBK = a : COLUP0[b] = $44");
    expect_converted(text);
    expect_converted(" set tv pal60\n" + text, "ntsc");
}

TEST(Tv, ConvertsRowColours) {
    expect_converted(" set kernel_options player1colors\n player1:\n" + two_rows +
                     " player1color:\n $44\n $C8\nend\n player1x = 50 : player1y = 50" + in_main_loop(""));
    expect_converted(
        " set kernel DPC+\n bkcolors:\n $84\n $26\nend\n scorecolors:\n $1E\n a\n $44\n $44\n $44\n $44\n $44\n "
        "$44\nend\n" +
        in_main_loop(" DF6FRACINC = 8"));
    expect_converted(
        " set kernel_options playercolors\n sheet art\n XXXXXXXX $44\n XXXXXXXX $C8\nend\n"
        " animation still of art\n 0\nend\n actor me on player0\n play me still\n"
        " player0x = 50 : player0y = 50" +
        in_main_loop(" animate"));
}

TEST(Tv, ConvertsScreensAndText) {
    expect_converted(
        " screen title color $84\n text \"HI\" color a\n text \"HO\" color $C6\nend\n"
        "main\n a = a + $22\n drawscreen title\n goto main\n");
    expect_converted(in_main_loop(" a = a + $22 : print \"HI\" color a"));
}

TEST(Tv, AColourVariableReadsBackAsWritten) {
    expect_converted(" dim glow = scorecolor" + in_main_loop(" glow = glow + $22 : COLUBK = scorecolor ^ $80"));
    expect_converted(" include 6lives_statusbar.asm\n dim statusbarcolor = s\n statusbarlength = 100" +
                     in_main_loop(" statusbarcolor = statusbarcolor + $22"));
    expect_converted(" set kernel multisprite\n set romsize 8kSC\n player2:\n" + two_rows +
                     " player2x = 50 : player2y = 50 : b = 1" + in_main_loop(" _COLUP1[b] = COLUP2 + $22"));
}

TEST(Tv, EveryKernelHasTheTvsScanlines) {
    for (const std::string& setting : kernel_settings) {
        RunningProgram program = converted(
            setting + " screen title\n text \"HI\"\nend" + in_main_loop(" drawscreen title\n drawscreen"), "pal");
        for (int frame = 0; frame < 6; ++frame) {
            program.run_frames(1);
            EXPECT_EQ(program.console.scanlines(), 312) << setting;
        }
    }
}

TEST(Tv, ATuneAndAnAnimationLastAsLong) {
    const std::string text =
        " instrument beep tone 4 volume 8\n music tune tempo 120\n voice 0 beep\n A5:2\nend\n"
        " sheet art\n XXXXXXXX\nend\n animation wait of art fps 1\n 0\nend\n actor me on player0\n"
        " play tune : play me wait" +
        in_main_loop(" animate\n if tune.playing then a = a + 1\n if me.playing then b = b + 1");
    RunningProgram original(text);
    original.run_frames(70);
    for (const auto& [tv, fewer] : {std::pair("pal", 10), {"pal60", 0}}) {
        RunningProgram program = converted(text, tv);
        program.run_frames(70);
        EXPECT_THAT(values_of(program, "ab"),
                    testing::ElementsAre(original.get("a") - fewer, original.get("b") - fewer));
    }
}

}  // namespace
}  // namespace woodgrain
