#include <gmock/gmock.h>

#include "tools/profile/report.h"

namespace woodgrain::tools {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// A program of three lines and a kernel that gives it 40 x 64 cycles. Line 2 loops as often as $80 says.
class Profiling : public testing::Test {
protected:
    static std::vector<std::uint8_t> rom() {
        std::vector<std::uint8_t> bytes = {
            0x20, 0x0E, 0xF0,                          // F000 line 1: jsr library
            0xA6, 0x80, 0x85, 0x02, 0xCA, 0x10, 0xFB,  // F003 line 2: ldx $80, then X + 1 scanlines
            0x4C, 0x10, 0xF0, 0x00,                    // F00A line 3: jmp drawscreen
            0xEA, 0x60,                                // F00E library: nop, rts
            0xAD, 0x84, 0x02, 0x30, 0xFB,              // F010 drawscreen: wait for the timer
            0xA9, 0x02, 0x85, 0x02, 0x85, 0x00,        // VSYNC on
            0x85, 0x02, 0x85, 0x02, 0x85, 0x02,        // three scanlines
            0xA9, 0x00, 0x85, 0x00,                    // VSYNC off
            0xA2, 0xE1, 0x85, 0x02, 0xCA, 0xD0, 0xFB,  // the picture
            0xA9, 0xA8, 0x8D, 0x96, 0x02,              // TIM64T = 128 + 40
            0x4C, 0x00, 0xF0,
        };
        bytes.resize(4096);
        bytes[0xFFD] = 0xF0;
        return bytes;
    }

    static CodeMap make_map() {
        CodeMap made{.lines = {{"g.bas", 1, " gosub it", 0}, {"g.bas", 2, " for", 0}, {"g.bas", 3, " drawscreen", 1}},
                     .labels = {"main", "draw"},
                     .statements = {{0}, {1}, {2}},
                     .origins = {{{0}}, {{1}}, {{2}}},
                     .drawscreen = CodePlace(0, 0xF010)};
        made.origins_of_place = {0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2};
        return made;
    }

    Profile profile_of(const InputScript& script) {
        emu::Console console(rom(), {.tv = emu::Tv::ntsc});
        FrameMeter meter(console, map);
        Profile profile(map, emu::Tv::ntsc);
        while (console.frame_number() < 10) profile.add(meter.measure_frame(script));
        return profile;
    }

    const CodeMap map = make_map();
};

TEST_F(Profiling, ChargesALibraryRoutineToItsCaller) {
    const Profile profile = profile_of({});
    EXPECT_EQ(profile.lines()[0].total.count, 10 * (6 + 2 + 6));
    EXPECT_EQ(profile.lines()[2].worst.count, 3);
    EXPECT_EQ(profile.labels()[0].total, profile.lines()[0].total + profile.lines()[1].total);
    EXPECT_EQ(profile.main().total, profile.labels()[0].total + profile.labels()[1].total);
}

TEST_F(Profiling, MeasuresWhatTheKernelAllows) {
    EXPECT_NEAR(static_cast<double>(profile_of({}).allowance().main.value_or(emu::Cycles{}).count), 40 * 64, 10);
    EXPECT_THAT(profile_report(profile_of({}), map, 5), HasSubstr("Every frame has 262 scanlines."));
}

TEST_F(Profiling, NamesALongFrameAndItsDearestLine) {
    const Profile profile = profile_of({.pokes = {{4, {0x80, 60}}, {5, {0x80, 0}}}});
    EXPECT_EQ(profile.main().worst_frame, 4);
    EXPECT_THAT(profile_report(profile, map, 5),
                AllOf(HasSubstr("1 frame ran long: 4\n"), HasSubstr("Frame 4 has 290 scanlines, 28 more than 262."),
                      testing::ContainsRegex("most cycles:\n +46.. +g.bas:2: for\n")));
}

TEST_F(Profiling, KnowsThatFramesAreLongWhenNoneKeptTime) {
    const Profile profile = profile_of({.pokes = {{1, {0x80, 127}}}});
    EXPECT_EQ(profile.long_frames().count, 10);
    EXPECT_FALSE(profile.allowance().main);
}

}  // namespace
}  // namespace woodgrain::tools
